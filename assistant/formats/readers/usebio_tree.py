"""USEBIO's XML as a tree, and what a result takes from the elements around it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias
from xml.etree.ElementTree import Element
from xml.parsers import expat

from assistant.bridge import SUITS, Deal, Player, Seat, Side
from assistant.errors import AmbiguousError, KibitzError, LimitError, UnreadableError
from assistant.formats import awards, limits, notation

_DEEPEST = 50
_LONGEST_TEXT = 1000
# Scoring programs write "Smith & Jones" and "Ren&eacute;", neither of which is XML.
_STRAY_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(?:\w{1,10};)?")

Pair: TypeAlias = tuple[Player | None, Player | None]

_NOBODY: Pair = (None, None)
_FACTS = (
    "EVENT_DESCRIPTION",
    "EVENT_TYPE",
    "BOARD_SCORING_METHOD",
    "DATE",
    "WINNER_TYPE",
    "BOARD_NUMBER",
    "NS_PAIR_NUMBER",
    "EW_PAIR_NUMBER",
)


class Tree:
    """Of untrusted XML: nothing is fetched, and no entity is expanded.

    Names are in capitals, and attributes become children, since programs use either.
    """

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


@dataclass(frozen=True, slots=True)
class Scope:
    """The innermost statement wins: each section numbers its own pairs."""

    facts: Mapping[str, str] = field(default_factory=dict)
    pairs: Mapping[str, Mapping[str, Pair]] = field(default_factory=dict)
    """By number, and then by direction."""
    hand_set: Mapping[str, Deal | KibitzError] = field(default_factory=dict)
    top: float = 0
    """The matchpoints that the two sides of a played result share on this board."""

    def inside(self, element: Element) -> Scope:
        facts = {name: value for name in _FACTS if (value := text_of(element, name))}
        boards = element.findall("HANDSET/BOARD") or element.findall(".[HAND]")
        return Scope(
            {**self.facts, **facts},
            _pairs(element.iterfind("PARTICIPANTS//PAIR")) or self.pairs,
            _deals(boards) or self.hand_set,
            _top(element.iterfind("TRAVELLER_LINE[CONTRACT]")) or self.top,
        )

    @property
    def number(self) -> str | None:
        return self.facts.get("BOARD_NUMBER", "").lstrip("0") or None

    @property
    def scoring(self) -> str | None:
        """The boards' own method stands, though a Butler event calls its boards just IMPs."""
        event = notation.scoring_of(self.facts.get("EVENT_TYPE", ""))
        method = self.facts.get("BOARD_SCORING_METHOD", "").upper()
        if not method or (method, event) == ("IMPS", "Butler"):
            return event
        return notation.scoring_of(method) or method.replace("_", " ").capitalize()

    def pair(self, side: Side) -> Pair:
        """With two winners, North-South and East-West each have a pair of the same number."""
        number = self.facts.get(f"{side}_PAIR_NUMBER", "")
        pairs = self.pairs.get(number.lstrip("0"), {})
        if number.isdigit() and (len(pairs) > 1 or self.facts.get("WINNER_TYPE") == "2"):
            pairs = {way: pairs[way] for way in ("", str(side)) if way in pairs}
        return next(iter(pairs.values())) if len(pairs) == 1 else _NOBODY

    def deal(self) -> Deal | None:
        """Raises one of our errors if the hand set has a bad deal, or two, for this board."""
        deal = self.hand_set.get(self.number or "")
        if isinstance(deal, KibitzError):
            raise deal.with_traceback(None)
        return deal


def matchpoints_of(line: Element) -> tuple[str, str]:
    return text_of(line, "NS_MATCH_POINTS"), text_of(line, "EW_MATCH_POINTS")


def _top(lines: Iterable[Element]) -> float:
    played = (line for line in lines if notation.integer_of(text_of(line, "SCORE")))
    return next((sum(awards.numbers_of(*matchpoints_of(line))) for line in played), 0)


def _pairs(elements: Iterable[Element]) -> dict[str, dict[str, Pair]]:
    pairs: dict[str, dict[str, Pair]] = {}
    for element in elements:
        if number := text_of(element, "PAIR_NUMBER").lstrip("0"):
            ways = pairs.setdefault(number, {})
            way = re.sub(r"[^A-Z]", "", text_of(element, "DIRECTION").upper())
            players = element.findall("PLAYER")
            # With a substitute listed, or two pairs alike, it is not known who played a board.
            is_clear = len(players) == 2 and way not in ways
            ways[way] = (_player(players[0]), _player(players[1])) if is_clear else _NOBODY
    return pairs


def _player(element: Element) -> Player | None:
    name, number = text_of(element, "PLAYER_NAME"), text_of(element, "NATIONAL_ID_NUMBER")
    return notation.player_of(name, number)


def _deals(boards: Iterable[Element]) -> dict[str, Deal | KibitzError]:
    deals: dict[str, Deal | KibitzError] = {}
    for board in boards:
        if number := text_of(board, "BOARD_NUMBER").lstrip("0"):
            try:
                if deals.setdefault(number, deal := _deal(board)) != deal:
                    raise AmbiguousError(
                        "The hand set has different deals under this board's number."
                    )
            except KibitzError as error:
                deals[number] = error
    return deals


def _deal(board: Element) -> Deal:
    hands = {
        Seat.parse(text_of(hand, "DIRECTION")[:20]): ".".join(text_of(hand, s.name) for s in SUITS)
        for hand in board.iterfind("HAND")
    }
    return notation.deal_of(hands, lambda hand: notation.hand_of(hand.replace(" ", "").split(".")))
