"""Planted cheats, each with its decoy: the same rule, fed another deal's unseen cards.

A decoy is as odd as the cheat, and honest.
"""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import click
import numpy as np

from assistant.bridge import CALLS, DOUBLE, PASS, SUITS, Board, Player, Position
from assistant.collusion.bets import Bets, plausible
from assistant.collusion.deep_look.detectors import ended_by
from assistant.collusion.probes.probe import Choices, Probe
from assistant.collusion.reports import Detector
from assistant.collusion.screen import Screen, TrainedProbe
from assistant.errors import IllegalError
from assistant.formats import jsonl
from assistant.human.board_arrays import SELF, BoardArrays, DecisionPoints, Ints
from assistant.human.leads import standard_card
from lab import options
from lab.archive import sample_boards
from models.choices import Expectations, Float64s
from tui.cli.arguments import FILE

NIGHT = 20
"""Boards."""
_FIRST_NIGHT = datetime.date(2020, 1, 7)


@dataclass(frozen=True)
class Watched:
    """One probe's decisions in some boards."""

    players: Ints
    """Four times the board's number, plus the seat."""
    place: Ints
    choices: Choices
    expected: Expectations
    decoys_support: Float64s

    @classmethod
    def of(cls, trained: TrainedProbe, tables: BoardArrays, first_board: int = 0) -> Watched:
        moments = trained.probe.decision_points(tables)
        choices, expected = trained.observe(tables, moments)
        # Half the batch away, since neighbouring boards are often one deal at two tables.
        elsewhere = (moments.table + len(tables) // 2) % len(tables)
        strangers = tables.hands(DecisionPoints(elsewhere, moments.seat, moments.place))
        strangers[:, SELF] = tables.hands(moments)[:, SELF]
        return cls(
            4 * (first_board + moments.table) + moments.seat,
            moments.place,
            choices,
            expected,
            trained.probe.support(tables, moments, strangers),
        )

    def bets(self, trained: TrainedProbe, chosen: Ints) -> Bets:
        """If the players had chosen so."""
        outcomes = trained.field.settle(replace(self.choices, chosen=chosen), self.expected)
        counts = chosen < trained.probe.counted
        return Bets(self.players[counts], trained.probe.stake, outcomes[counts])


@dataclass(frozen=True)
class Cheat:
    """Takes the option that the unseen cards suit best, at decisions of this detector's kind."""

    detector: Detector
    rate: float
    """The share of its chances on which it acts."""
    careful: bool = False
    """It keeps to options that the field finds plausible."""
    decoy: bool = False
    only: str | None = None
    """The name of one of the detector's probes, if it cheats at no other."""

    def wishes(self, watched: Watched, random: np.random.Generator) -> Ints:
        """What it would choose at each decision, if it acted."""
        options = plausible(watched.expected) if self.careful else watched.choices.allowed
        support = watched.decoys_support if self.decoy else watched.choices.support
        tie_break = 1e-6 * random.random(support.shape)
        return np.asarray(np.where(options, support + tie_break, -np.inf).argmax(1))

    def chooses(self, probe: Probe, watched: Watched, random: np.random.Generator) -> Ints:
        acts = random.random(len(watched.players)) < self.rate * (self.only in (None, probe.name))
        return np.where(acts, self.wishes(watched, random), watched.choices.chosen)

    def __str__(self) -> str:
        often = "always" if self.rate == 1 else f"{self.rate:.0%} of the time"
        return f"{self.only or self.detector}, {often}{', plausibly' * self.careful}"


class Role(StrEnum):
    HONEST = "honest"
    CHEAT = "cheat"
    DECOY = "decoy"


@dataclass(frozen=True)
class _Pair:
    """One pair, who sit North and South and play once a week."""

    names: tuple[str, str]
    role: Role
    honest_boards: int = 0
    """Before it starts."""


@click.command()
@options.archives
@click.option("--output", "-o", required=True, type=FILE, help="The records, as JSON Lines.")
@click.option("--key", required=True, type=FILE, help="Who is what. Keep it from the judges.")
@click.option("--detector", default="lead", type=click.Choice(list(map(str, Detector))))
@click.option("--rate", default=0.5, show_default=True, type=click.FloatRange(0, 1))
@click.option("--plausibly", is_flag=True, help="Cheat only by what the field also does.")
@options.number("--after", 0, "Honest boards at first.", least=0)
@options.number("--honest", 8, least=0)
@options.number("--cheats", 2, least=0)
@options.number("--decoys", 2, least=0)
@options.number("--boards", 500, "A pair.", least=2)
@options.seed
def plant(
    archives: tuple[Path, ...],
    output: Path,
    key: Path,
    detector: str,
    rate: float,
    plausibly: bool,
    after: int,
    honest: int,
    cheats: int,
    decoys: int,
    boards: int,
    seed: int,
) -> None:
    """Deal real boards to made-up pairs, and make some of the pairs cheat.

    These are records for Yan's double-blind experiment. Nobody knows how a board would have gone on
    after a changed call or card, so its record stops there. Honest pairs' records are cut by the
    same rule, and give nothing away.

    \b
    kibitz-lab plant archive/ --detector bid -o blind.jsonl --key key.json
    """
    random, cheat = np.random.default_rng(seed), Cheat(Detector(detector), rate, plausibly)
    roles = [Role.HONEST] * honest + [Role.CHEAT] * cheats + [Role.DECOY] * decoys
    random.shuffle(roles)
    real = sample_boards(archives, boards * len(roles), seed)
    pairs = [_Pair((f"{n}-north", f"{n}-south"), role, after) for n, role in enumerate(roles, 1)]
    with output.open("w", encoding="utf-8") as file:
        for place, pair in enumerate(pairs):
            played = _played(pair, real[place :: len(pairs)], cheat, random)
            file.writelines(jsonl.encode(board) + "\n" for board in played)
    answers = [{"players": pair.names, "role": pair.role} for pair in pairs]
    key.write_text(json.dumps({"cheat": str(cheat), "pairs": answers}, indent=1), encoding="utf-8")
    click.echo(f"Wrote {len(real):,} boards of {len(pairs)} pairs to {output}.")


def _played(
    pair: _Pair, boards: Sequence[Board], cheat: Cheat, random: np.random.Generator
) -> Iterator[Board]:
    """These boards, as played by this pair. They must be fit to be evidence."""
    cheat, tables = replace(cheat, decoy=pair.role is Role.DECOY), BoardArrays.of(boards)
    chances: dict[int, list[tuple[Probe, int, int, int]]] = {}
    for probe, trained in Screen.load().trained_probes.items():
        if probe.detector is cheat.detector:
            watched = Watched.of(trained, tables)
            (table, seat), wishes = np.divmod(watched.players, 4), cheat.wishes(watched, random)
            for row in np.flatnonzero((seat % 2 == 0) & (random.random(len(seat)) < cheat.rate)):
                acts = pair.role is not Role.HONEST and table[row] >= pair.honest_boards
                option = wishes[row] if acts else watched.choices.chosen[row]
                chance = probe, int(watched.place[row]), int(seat[row]), int(option)
                chances.setdefault(int(table[row]), []).append(chance)
    north, south = map(Player, pair.names)
    for number, board in enumerate(boards):
        if found := chances.get(number):
            board = _cut(board, *min(found, key=lambda each: (not each[0].in_auction, each[1])))
        assert board.auction
        yield Board(
            deal=board.deal,
            number=str(number + 1),
            dealer=board.dealer,
            vulnerability=board.vulnerability,
            players=(north, None, south, None),
            auction=board.auction,
            contract=board.auction.contract,
            declarer=board.auction.declarer,
            play=board.play,
            date=_FIRST_NIGHT + datetime.timedelta(weeks=number // NIGHT),
        )


def _cut(board: Board, probe: Probe, place: int, seat: int, option: int) -> Board:
    """The board up to the most natural action that counts as this option."""
    endings = list(_calls(board, place) if probe.in_auction else _cards(board, place))
    moments = DecisionPoints.of((table, seat, place) for table in range(len(endings)))
    return endings[int((probe.chosen(BoardArrays.of(endings), moments) == option).argmax())]


def _calls(board: Board, place: int) -> Iterator[Board]:
    """The call made; then a pass, cheap bids in long suits, and doubles. All pass after it."""
    assert board.auction
    before = board.auction.up_to(place)
    shape = (*board.deal.known[before.caller(place)].shape, 0)
    bids = sorted(CALLS[3:], key=lambda c: (c.bid and (c.bid[0], -shape[c.bid[1]])) or (0, 0))
    for call in (board.auction.calls[place], PASS, *bids, *CALLS[DOUBLE:3]):
        try:
            auction = ended_by(before, call)
        except IllegalError:
            continue
        yield replace(board, auction=auction, play=())


def _cards(board: Board, place: int) -> Iterator[Board]:
    """The card played; then the standard lead of each suit, or whatever follows, from the top."""
    assert board.contract
    assert board.declarer
    strain, played = board.contract.strain, board.play[:place]
    now = Position(board.deal, strain, board.declarer.lho, played)
    hand = now.hands[now.to_play]
    leads = [standard_card(hand, suit, strain) for suit in SUITS if hand.holding(suit)]
    for card in (board.play[place], *(now.legal_cards if now.trick else leads)):
        yield replace(board, play=(*played, card))
