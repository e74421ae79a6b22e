"""Between the order of play and PBN's table, which has a row a trick and a column a seat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from assistant.bridge import Card, Seat, Strain, winner


def in_order(tricks: Iterable[Mapping[Seat, Card]], leader: Seat, strain: Strain) -> Iterator[Card]:
    """The cards as played, up to the first that is missing."""
    for trick in tricks:
        for turn in range(4):
            if leader.after(turn) not in trick:
                return
            yield trick[leader.after(turn)]
        leader = _winner(trick, leader, strain)


def by_seat(play: Sequence[Card], leader: Seat, strain: Strain) -> Iterator[dict[Seat, Card]]:
    """Each trick, of which the last may be unfinished. Legality is not needed, or checked."""
    for start in range(0, len(play), 4):
        trick = {leader.after(turn): card for turn, card in enumerate(play[start : start + 4])}
        yield trick
        leader = _winner(trick, leader, strain)


def _winner(trick: Mapping[Seat, Card], leader: Seat, strain: Strain) -> Seat:
    cards = [trick[leader.after(turn)] for turn in range(len(trick))]
    return leader.after(cards.index(winner(cards, strain.trumps)))
