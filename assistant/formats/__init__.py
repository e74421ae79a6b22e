"""Bridge records in and out. `read` is the one front door, and recognises a format by content."""

from assistant.formats.intake.sources import Source, Upload
from assistant.formats.reading import read
from assistant.formats.remarks import Notice, Place, Skipped

__all__ = ["Notice", "Place", "Skipped", "Source", "Upload", "read"]
