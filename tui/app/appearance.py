"""How things are drawn just now: the colours, and whether names are masked.

Whatever may hold a name reaches the screen only through the pen, so one key can mask it all.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from assistant.bridge import Board, Card
from assistant.display import printable
from tui.app.themes import CARD_FACE, DARK, HIGHLIGHT, LIGHT, ON_HIGHLIGHT, Inks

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
