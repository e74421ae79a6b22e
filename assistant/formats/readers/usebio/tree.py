"""Untrusted XML as a tree. Nothing is fetched, and no entity is expanded."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element
from xml.parsers import expat

from assistant.errors import LimitError, UnreadableError
from assistant.formats import limits

_DEEPEST = 50
_LONGEST_TEXT = 1000
# Scoring programs write "Smith & Jones" and "Ren&eacute;", neither of which is XML.
_STRAY_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(?:\w{1,10};)?")


class Tree:
    """Names are in capitals, and attributes become children, since programs use either."""

    def __init__(self) -> None:
        self.root = Element("")
        self._open = [self.root]
        self._count = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = lambda _: self._open.pop()
        self._parser.CharacterDataHandler = self._text
        self._parser.EntityDeclHandler = self._refuse_entity

    def grow(self, blocks: Iterable[str]) -> None:
        """Raises one of our errors at a fault. What came before it stays in `root`."""
        fed = 0
        try:
            for block in blocks:
                text = _STRAY_AMPERSAND.sub(lambda s: html.escape(html.unescape(s[0])), block)
                self._parser.Parse(text if fed else text.lstrip())
                fed += len(text)
                if fed - self._parser.CurrentByteIndex > limits.LINE_CHARACTERS:
                    raise LimitError("An XML tag or comment is past the limit on length.")
            self._parser.Parse("", True)
        except expat.ExpatError as error:
            self._drop_unfinished()
            raise UnreadableError(
                f"The XML is damaged at line {error.lineno} ({expat.ErrorString(error.code)}),"
                " and the rest was not read."
            ) from None

    def _drop_unfinished(self) -> None:
        """Half a result or half a hand must not pass for a whole one."""
        for parent, child in zip(self._open, self._open[1:], strict=False):
            if child.tag in ("TRAVELLER_LINE", "HAND", "PAIR"):
                parent.remove(child)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._count += 1 + len(attributes)
        if self._count > limits.XML_ELEMENTS or len(self._open) > _DEEPEST:
            raise LimitError(
                f"The XML is past the limit of {limits.XML_ELEMENTS:,} elements, {_DEEPEST} deep."
            )
        element = Element(name.upper(), line=str(self._parser.CurrentLineNumber))
        for key, value in attributes.items():
            element.append(child := Element(key.upper()))
            child.text = value[:_LONGEST_TEXT]
        self._open[-1].append(element)
        self._open.append(element)

    def _text(self, text: str) -> None:
        element = self._open[-1]
        longest = limits.RECORD_ITEMS if element.tag == "LIN_DATA" else _LONGEST_TEXT
        element.text = ((element.text or "") + text).lstrip()[:longest]

    def _refuse_entity(self, *_: object) -> None:
        raise UnreadableError("This XML declares entities, which USEBIO never needs.")


def text_of(element: Element, *names: str) -> str:
    """The text of the first of these children that has any."""
    return next(filter(None, (element.findtext(name, "").strip() for name in names)), "")
