"""The colours of the suits."""

from rich.text import Text


def suited(text: str, style: str = "") -> Text:
    """Text with its red suits in red."""
    line = Text(text, style)
    line.highlight_regex("[♥♦]", "red")
    return line
