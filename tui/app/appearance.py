"""How things are drawn just now: the colours, and whether names are masked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual.color import Color
from textual.theme import Theme

from assistant.bridge import Board, Card
from assistant.display import printable

FELT, ON_FELT = "#1d5c45", "#b9dccb"
CARD_FACE = "#fffdf6"
HIGHLIGHT, ON_HIGHLIGHT = "#ecc06c", "#11171b"


@dataclass(frozen=True, slots=True)
class Inks:
    """Each of the colours for text can be read on `paper`, `band` and `cursor`."""

    name: str
    dark: bool
    paper: str
    band: str
    cursor: str
    rule: str
    text: str
    muted: str
    primary: str
    accent: str
    good: str
    bad: str
    four_suits: tuple[str, str, str, str]

    def suits(self, four_colours: bool) -> tuple[str, ...]:
        red = self.four_suits[1]
        return self.four_suits if four_colours else (self.text, red, red, self.text)

    @property
    def theme(self) -> Theme:
        return Theme(
            self.name,
            dark=self.dark,
            primary=self.primary,
            secondary=self.muted,
            accent=self.accent,
            warning=self.accent,
            error=self.bad,
            success=self.good,
            foreground=self.text,
            background=self.paper,
            surface=self.paper,
            panel=self.band,
            variables={
                "border": self.primary,
                "border-blurred": self.rule,
                "block-cursor-background": self.cursor,
                "block-cursor-foreground": self.text,
                "block-cursor-blurred-background": self.cursor,
                "input-selection-background": self.cursor,
                "button-color-foreground": self.paper,
                "scrollbar": self.rule,
                "scrollbar-background": self.paper,
            },
        )

    @property
    def terminal_theme(self) -> TerminalTheme:
        """What "red" or "yellow" means in the views that the command line shares."""
        blue = self.four_suits[0]
        named = (self.muted, self.bad, self.good, self.accent, blue, self.bad, self.primary)
        return TerminalTheme(
            _triplet(self.paper), _triplet(self.text), [*map(_triplet, (*named, self.text))]
        )


def _triplet(colour: str) -> ColorTriplet:
    return ColorTriplet(*Color.parse(colour).rgb)


DARK = Inks(
    "kibitz-dark",
    dark=True,
    paper="#11171b",
    band="#1c262c",
    cursor="#213d3c",
    rule="#36454e",
    text="#e1e7ea",
    muted="#9aa9b2",
    primary="#62c4a8",
    accent="#ecc06c",
    good="#7fd497",
    bad="#ff8783",
    four_suits=("#8db8ff", "#ff8783", "#ffb15c", "#7fd497"),
)
LIGHT = Inks(
    "kibitz-light",
    dark=False,
    paper="#f8f5ee",
    band="#ebe6d9",
    cursor="#d5e9de",
    rule="#c3bdad",
    text="#1f272b",
    muted="#586369",
    primary="#14694f",
    accent="#855600",
    good="#1c6e35",
    bad="#bd2229",
    four_suits=("#1f4fb0", "#bd2229", "#a34a00", "#1c6e35"),
)


if TYPE_CHECKING:
    from assistant.club import Pseudonyms

MASKED = "(masked)"
_SUIT = re.compile("([♠♥♦♣])")


@dataclass(frozen=True, slots=True)
class Pen:
    ink: Inks = DARK
    four_colours: bool = False
    aliases: Pseudonyms | None = None
    """Set while names are masked."""

    @property
    def masked(self) -> bool:
        return self.aliases is not None

    @property
    def highlight(self) -> str:
        return f"bold {ON_HIGHLIGHT} on {HIGHLIGHT}"

    def names(self, players: Iterable[str]) -> str:
        return " & ".join(map(self.aliases.name if self.aliases else printable, players))

    def board(self, board: Board) -> Board:
        return self.aliases.board(board) if self.aliases else board

    def board_to_ask_about(self, board: Board) -> Board:
        return self.aliases.board_to_ask_about(board) if self.aliases else board

    def private(self, text: object, instead: str = MASKED) -> str:
        """Free text, such as a note or a file's name, in which anyone might be named."""
        return instead if self.masked else printable(str(text))

    def muted(self, text: str) -> Text:
        return Text(text, self.ink.muted)

    def face(self, card: Card) -> str:
        """The style of a playing card, on its white."""
        return f"bold {LIGHT.suits(self.four_colours)[card.suit]} on {CARD_FACE}"

    def colour_suits(self, segments: Iterable[Segment]) -> Iterator[Segment]:
        """Each suit symbol in its colour, unless it is on a card or is highlighted."""
        colours = dict(zip("♠♥♦♣", self.ink.suits(self.four_colours), strict=True))
        own = CARD_FACE, HIGHLIGHT
        for segment in segments:
            style = segment.style or Style.null()
            if not _SUIT.search(segment.text) or (style.bgcolor and style.bgcolor.name in own):
                yield segment
                continue
            for piece in filter(None, _SUIT.split(segment.text)):
                colour = Style.parse(colours[piece]) if piece in colours else None
                yield Segment(piece, style + colour)
