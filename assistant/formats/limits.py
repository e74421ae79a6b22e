"""How much is read before refusing. For scale, 579,000 championship boards unpack to 300 MB."""

from assistant.errors import LimitError

MIB = 1 << 20

FILE_BYTES = 4096 * MIB
"""One file, as it lies on disk."""

LIST_BYTES = 8 * MIB
"""A list of members, which is read whole."""

UNPACKED_BYTES = 16384 * MIB
"""All that comes out of one archive."""

PACKING_RATIO = 200
"""Real records pack about tenfold. Past this ratio an archive is a bomb, and is refused early."""

BYTES_AT_ANY_RATIO = 256 * MIB
"""What an archive may unpack to before its ratio counts."""

NESTING = 4
"""Archives within archives. A `.tar.gz` is two."""

ARCHIVE_MEMBERS = 1_000_000

LINE_CHARACTERS = 8 * MIB
"""Some programs write a whole event on one line."""

RECORD_ITEMS = 20_000
"""The calls, cards, tags or rows of one board."""

EVENT_RESULTS = 100_000
"""Results that must wait in memory for their deals, as in USEBIO."""

XML_ELEMENTS = 1_000_000

TYPED_CHARACTERS = 60_000


def check_record(items: int, line: int) -> None:
    if items > RECORD_ITEMS:
        raise LimitError(f"The board at line {line} is past the limit of {RECORD_ITEMS:,} entries.")
