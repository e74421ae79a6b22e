"""Boards, tables and evidence, drawn for a phone's screen."""

from assistant.diagrams.chart import png_chart
from assistant.diagrams.picture import png_diagram
from assistant.diagrams.plain import text_diagram
from assistant.diagrams.tables import png_tables

__all__ = ["png_chart", "png_diagram", "png_tables", "text_diagram"]
