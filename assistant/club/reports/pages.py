"""Filling the HTML templates. Every value is escaped, and a page loads nothing from elsewhere."""

from __future__ import annotations

import re
from functools import cache
from importlib.metadata import version

import jinja2
from markupsafe import Markup, escape

from assistant.bridge import SUITS, Seat
from assistant.collusion import reports
from assistant.display import phrases
from assistant.display.text import count, printable


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("assistant.club.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"figure": format, "counted": count, "suited": _suited}
    environment.globals |= {
        "phrases": phrases,
        "reports": reports,
        "Seat": Seat,
        "SUITS": SUITS,
        "version": version("kibitz"),
    }
    return environment


def _suited(text: str) -> Markup:
    """With hearts and diamonds in red, and a ten as the diagrams have it."""
    marked = escape(re.sub(r"(?<=[♠♥♦♣])T\b", "10", printable(text)))
    for symbol in "♥♦":
        marked = marked.replace(symbol, Markup('<span class="red">{}</span>').format(symbol))
    return marked
