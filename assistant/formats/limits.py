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

FILE_NAME_CHARACTERS = 1000
"""Of an upload, or of an archive's member, with its folders."""

TAR_HEADER_BYTES = 8 * 1024
"""All that a tar says of one member: long names, attributes and the map of a sparse file."""

ZIP_DIRECTORY_BYTES = 16 * MIB
"""A zip's list of members, which is held whole. This is room for about 150,000."""

DICTIONARY_BYTES = 129 * MIB
"""The memory for unpacking xz. `xz -9` needs 65 MiB."""

IDLE_BYTES = 4 * MIB
"""Packed bytes from which nothing comes out, such as a name in a gzip header."""

LINE_CHARACTERS = 8 * MIB
"""Some programs write a whole event on one line."""

RECORD_ITEMS = 20_000
"""The calls, cards, tags or rows of one board."""

EVENT_RESULTS = 100_000
"""Results that must wait in memory for their deals, as in USEBIO."""

XML_ELEMENTS = 1_000_000

TYPED_CHARACTERS = 60_000

FIELD_CHARACTERS = {
    "board number": 40,
    "name": 200,
    "id": 100,
    "event": 500,
    "scoring": 200,
    "room": 100,
    "convention card": 2000,
    "explanation": 4000,
    "warning": 1000,
}
"""In real records the longest name has 26, the longest event 64 and the longest explanation 135."""

BOARD_CHARACTERS = 20_000
"""All the text of one board together, which also bounds any field that is not listed."""

ALERTS = 320
"""The longest legal auction has 319 calls."""

WARNINGS = 50

OVERSIZED_BOARDS = 10
"""Boards past a limit on their fields, after which the rest of their file is not read."""

SPARE_REMARKS = 10_000
"""How many more remarks than boards a file may give."""

REMARK_CHARACTERS = 1000
"""A longer remark is cut short."""


def check_record(items: int, line: int) -> None:
    if items > RECORD_ITEMS:
        raise LimitError(f"The board at line {line} is past the limit of {RECORD_ITEMS:,} entries.")
