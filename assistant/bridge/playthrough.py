"""A place in a board's play, on the record or in a line that someone is trying."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import takewhile

from assistant.bridge.board import Board
from assistant.bridge.cards import Card
from assistant.bridge.contract import Contract
from assistant.bridge.position import Position
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IllegalError


@dataclass(frozen=True, slots=True)
class Trick:
    cards: dict[Seat, Card]
    """In the order played, so the leader's is first."""
    winner: Seat | None
    """`None` until it has four cards."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    """Immutable: each move returns another, and an illegal one raises `IllegalError`."""

    board: Board
    contract: Contract
    declarer: Seat
    position: Position

    @classmethod
    def of(cls, board: Board) -> Playthrough | None:
        """Before the opening lead. `None` without all 52 cards, a contract and legal play."""
        if not (board.deal.is_complete and board.contract and board.declarer):
            return None
        start = Position(board.deal, board.contract.strain, board.declarer.lho)
        try:
            start.after(*board.play)
        except IllegalError:
            return None
        return cls(board, board.contract, board.declarer, start)

    @property
    def made(self) -> int:
        """How many cards have been played."""
        return len(self.position.played)

    @property
    def followed(self) -> int:
        """How many of them are the record's."""
        pairs = zip(self.position.played, self.board.play, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    @property
    def on_record(self) -> bool:
        return self.followed == self.made

    @property
    def recorded(self) -> Card | None:
        """The card that was played from here at the table, if the record has one."""
        rest = self.board.play[self.made :] if self.on_record else ()
        return rest[0] if rest else None

    @property
    def is_over(self) -> bool:
        return self.made == 52

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """So far. The last is the one on the table, finished or not."""
        played, winners = self.position.played, self.position.winners
        leaders = (self.position.leader, *winners)
        return tuple(
            Trick(
                {leaders[n].after(turn): card for turn, card in enumerate(played[4 * n :][:4])},
                winners[n] if n < len(winners) else None,
            )
            for n in range((len(played) + 3) // 4)
        )

    def at(self, cards: int) -> Playthrough:
        """On the record, after so many of its cards, or as near to that as it goes."""
        return self._after(self.board.play[: max(cards, 0)])

    def play(self, card: Card) -> Playthrough:
        return self._after((*self.position.played, card))

    def back(self, cards: int = 1) -> Playthrough:
        return self._after(self.position.played[: max(self.made - cards, 0)])

    def resumed(self) -> Playthrough:
        """Where this line left the record."""
        return self.at(self.followed)

    def seen_from(self, viewer: Seat | None) -> frozenset[Seat]:
        """The hands that this seat can see by now. A spectator, `None`, sees all four."""
        if viewer is None:
            return frozenset(SEATS)
        return frozenset([viewer, self.declarer.partner] if self.made else [viewer])

    def _after(self, played: tuple[Card, ...]) -> Playthrough:
        return replace(self, position=replace(self.position, played=played))
