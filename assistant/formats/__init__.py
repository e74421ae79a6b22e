"""Bridge records in and out. `read` is the one front door, and recognises a format by content."""

from typing import TYPE_CHECKING

from assistant.formats.intake.encodings import check_encoding
from assistant.formats.intake.sources import Encoded, Source, Upload
from assistant.formats.notation import Outcome
from assistant.formats.notation import outcome_of as read_contract
from assistant.formats.reading import read
from assistant.formats.remarks import Notice, Place, Skipped
from assistant.formats.typed import TypedHand, read_hand
from assistant.formats.typed.auctions import read_auction
from assistant.lazy import on_first_use

if TYPE_CHECKING:
    from assistant.formats.writers import WRITERS, write
    from assistant.formats.writers.losses import converted
else:
    __getattr__ = on_first_use(
        {
            "assistant.formats.writers": ("WRITERS", "write"),
            "assistant.formats.writers.losses": ("converted",),
        }
    )

__all__ = [
    "WRITERS",
    "Encoded",
    "Notice",
    "Outcome",
    "Place",
    "Skipped",
    "Source",
    "TypedHand",
    "Upload",
    "check_encoding",
    "converted",
    "read",
    "read_auction",
    "read_contract",
    "read_hand",
    "write",
]
