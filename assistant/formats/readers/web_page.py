"""Saved web pages: BBO's traveller and "My Hands", or any page with handviewer links."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from urllib.parse import unquote

from assistant.errors import KibitzError, LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.intake.document import Document
from assistant.formats.readers import lin, links, traveller
from assistant.formats.remarks import Reading, Skipped

SIGN = re.compile(r"^[ \t]*<(?:!doctype html|html|head|body|table|tr|div)\b", re.I | re.MULTILINE)
_MOVIE = re.compile(r"hv_popuplin\('((?:[^'\\]|\\.)*)'")
_DATE = re.compile(r"\s*+[0-9]{1,4}([-./ ])(?:[0-9]{1,2}|[A-Za-z]{3,9})\1[0-9]{2}")
_CELLS = ("north", "south", "east", "west", "result", "tourneyname")


def read(document: Document) -> Iterator[Reading]:
    page = _Page(document)
    for block in _at_least(document.blocks(), lambda: len(page.rawdata)):
        try:
            page.feed(block)
        except (AssertionError, ValueError):  # how HTMLParser refuses a mangled declaration
            raise UnreadableError(f"The page is damaged near line {page.getpos()[0]}.") from None
        yield from page.found
        page.found.clear()
        if len(page.rawdata) > limits.LINE_CHARACTERS:
            raise LimitError(f"A tag is past the limit of {limits.LINE_CHARACTERS:,} characters.")
    page.end_row()
    yield from page.found


def _at_least(blocks: Iterator[str], unfinished: Callable[[], int]) -> Iterator[str]:
    """The parser starts an unfinished tag again at each block, so blocks grow as the tag does."""
    text = ""
    for block in blocks:
        text += block
        if len(text) >= unfinished():
            yield text
            text = ""
    yield text


class _Page(HTMLParser):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.found: list[Reading] = []
        self._document = document
        self._event: str | None = None
        self._date = ""
        self._row: dict[str, str] = {}
        self._cell: str | None = None
        self._line = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == "tr":
            self.end_row()
            if attributes.get("class") in ("mbc", "team"):  # casual play, after a tournament's
                self._event = None
        elif tag in ("td", "th"):
            classes = attributes.get("class", "").lower().split()
            self._cell = next((name for name in _CELLS if name in classes), "other")
            if {"score", "negscore"} & set(classes):  # the points, and then what they earned
                self._cell, self._row["score"] = "score", ""
        elif movie := _MOVIE.search(attributes.get("onclick", "")):
            if "lin" in self._row:  # a page without rows
                self.end_row()
            self._row["lin"] = unquote(movie[1].replace("\\'", "'"))
            self._line = self.getpos()[0]
        elif link := attributes.get("href") or attributes.get("src"):
            self._follow(link)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._cell = None
        elif tag == "tr":
            self.end_row()

    def handle_data(self, data: str) -> None:
        if self._cell == "other":
            self._date = data.strip() if _DATE.match(data) else self._date
        elif self._cell:
            self._row[self._cell] = (self._row.get(self._cell, "") + data)[:200]

    def _follow(self, link: str) -> None:
        place = self._document.at(self.getpos()[0])
        try:
            for draft in links.drafts_of(link):
                self.found.append(draft.board())
                self._row["linked"] = link
        except KibitzError as error:
            if str(error) != links.NO_CARDS:
                self.found.append(Skipped(place, str(error)))

    def end_row(self) -> None:
        row, self._row = self._row, {}
        self._event = " ".join(row.get("tourneyname", "").split()) or self._event
        if "lin" in row:
            try:
                self._read_row(row)
            except KibitzError as error:
                self.found.append(Skipped(self._document.at(self._line), str(error)))
        elif "result" in row and "linked" not in row:
            reason = "This row has a result but no cards: save the page again as HTML only."
            self.found.append(Skipped(self._document.at(self.getpos()[0]), reason))

    def _read_row(self, row: dict[str, str]) -> None:
        draft = lin.embedded_draft(row["lin"])
        draft.event = self._event
        draft.state_date(self._date)
        draft.scoring = traveller.scoring_of(row.get("score", ""))
        traveller.seat_players(draft, traveller.players_of(row))
        traveller.state_result(draft, row.get("result", "").strip())
        self.found.append(draft.board())
