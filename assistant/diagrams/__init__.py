"""A board drawn for a phone's screen, as text or as a picture."""

from assistant.diagrams.picture import png_diagram
from assistant.diagrams.plain import text_diagram

__all__ = ["png_diagram", "text_diagram"]
