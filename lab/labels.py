"""Seeded random deals and their solved results, in the files that `labels/README.md` describes.

A deal follows from its series' name and its number, so a file holds no cards.
"""

from __future__ import annotations

import hashlib
import lzma
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from assistant.bridge import STRAINS, Deal, Hand
from assistant.errors import KibitzError, UnreadableError
from lab import options
from models.tricks.features import holders_of
from models.tricks.net import doubt, load_trick_net
from tui.cli.arguments import FILE

Cards = NDArray[np.int8]
"""[deal, seat, card]: each hand's places in the deck, in rising order."""

Tricks = NDArray[np.int8]

Picks = NDArray[np.uint8]
"""[deal, 1]: which of its candidates each deal is. Deals that were not picked have no column."""

HELD_OUT = ("test", "validation")
"""The series that nothing trains on."""

_FILE_NAME = re.compile(r"([\w-]+)\.(?:tables|(leads|hard)([1-9]|1[0-3]))")
_CANDIDATES = 5  # from which each hard deal is picked
_BATCH = 20  # deals solved between writes, and so the most that an interruption loses


def seeded_cards(series: str, numbers: Iterable[int], size: int = 13) -> Cards:
    """These deals of a series, with `size` cards a hand. They are the same on every machine."""
    noise = b"".join(hashlib.shake_256(f"{series}/{n}".encode()).digest(8 * 52) for n in numbers)
    decks = np.frombuffer(noise, ">u8").reshape(-1, 52).argsort(kind="stable").astype(np.int8)
    return np.sort(decks.reshape(-1, 4, 13)[..., :size])


def deals_of(cards: Cards) -> list[Deal]:
    masks = (1 << cards.astype(np.int64)).sum(axis=-1)
    return [Deal(tuple(map(Hand, hands))) for hands in masks.tolist()]


def cards_in(deals: Sequence[Deal]) -> Cards:
    return np.array([[list(hand) for hand in deal.whole_hands()] for deal in deals], np.int8)


@dataclass(frozen=True)
class LabelFile:
    """The solved start of one series: `NAME.tables`, or `NAME.leadsN` with N cards a hand.

    `NAME.hardN` is like the second, but each deal is the one of a few that the net doubted most.
    """

    path: Path
    series: str
    size: int
    has_leads: bool
    is_picked: bool

    @classmethod
    def at(cls, path: Path) -> LabelFile:
        """The file need not exist yet. Raises `UnreadableError` unless its name says its kind."""
        if not (match := _FILE_NAME.fullmatch(path.name)):
            raise UnreadableError(f"{path.name} is not named like train.tables or train.leads13.")
        series, kind, size = match.groups()
        return cls(path, series, int(size or 13), has_leads=bool(kind), is_picked=kind == "hard")

    @property
    def record_bytes(self) -> int:
        return self.is_picked + (2 * self.size if self.has_leads else 10)

    @property
    def count(self) -> int:
        """How many deals are solved. A record cut short by a crash does not count."""
        return self.path.stat().st_size // self.record_bytes if self.path.exists() else 0

    def read(self, most: int | None = None) -> tuple[Cards, Tricks]:
        """The first deals, and declarer's tricks in each.

        Tables come as [deal, strain, declarer]. Leads are laid out like the cards, and deal `n` is
        played in strain `n % 5`. Raises `UnreadableError` if nothing is solved.
        """
        count = self.count if most is None else min(most, self.count)
        if not count:
            raise UnreadableError(f"{self.path} holds no labels; `kibitz-lab labels` makes them.")
        records = np.fromfile(self.path, np.uint8, count * self.record_bytes).reshape(count, -1)
        picks, packed = np.hsplit(records, [int(self.is_picked)])
        tricks = np.stack([packed >> 4, packed & 15], axis=-1).astype(np.int8)
        shape = (4, self.size) if self.has_leads else (5, 4)
        return self._cards(range(count), picks), tricks.reshape(count, *shape)

    def extend(self, target: int) -> Iterator[int]:
        """Solve on until the file holds `target` deals, yielding the count after each write."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab", buffering=0) as file:
            file.truncate(self.count * self.record_bytes)
            for start in range(self.count, target, _BATCH):
                numbers = range(start, min(start + _BATCH, target))
                picks = self._pick(numbers)
                tricks = self._solve(numbers, self._cards(numbers, picks)).astype(np.uint8)
                file.write(np.hstack([picks, tricks[:, ::2] << 4 | tricks[:, 1::2]]).tobytes())
                yield numbers.stop

    def _pick(self, numbers: range) -> Picks:
        if not self.is_picked:
            return np.empty((len(numbers), 0), np.uint8)
        candidates = range(_CANDIDATES * numbers.start, _CANDIDATES * numbers.stop)
        holders = holders_of(seeded_cards(self.series, candidates, self.size))
        strains = np.repeat(numbers, _CANDIDATES) % 5
        chances, _ = load_trick_net().glance(holders, strains, np.arange(1), is_rough=True)
        doubts = doubt(chances).reshape(-1, _CANDIDATES)
        return np.asarray(doubts.argmax(axis=1, keepdims=True), np.uint8)

    def _cards(self, numbers: range, picks: Picks) -> Cards:
        dealt = _CANDIDATES * np.array(numbers) + picks[:, 0] if self.is_picked else numbers
        return seeded_cards(self.series, dealt, self.size)

    def _solve(self, numbers: range, cards: Cards) -> Tricks:
        """[deal, result], in the order of a record."""
        from assistant.solver import dds  # endplay takes seconds to load, and only this needs it

        deals = deals_of(cards)
        if not self.has_leads:
            return np.array([table.tricks for table in dds.solve_tables(deals)], np.int8)
        results = []
        for number, deal in zip(numbers, deals, strict=True):
            leads = dds.solve_leads(deal, STRAINS[number % 5])
            results.append([leads[card] for hand in deal.known.values() for card in hand])
        return np.array(results, np.int8)


def training_files(folder: Path) -> list[LabelFile]:
    """Every file of labels in `folder` that is not held out, by name."""
    paths = sorted(path for path in folder.glob("*") if _FILE_NAME.fullmatch(path.name))
    return [file for file in map(LabelFile.at, paths) if file.count and file.series not in HELD_OUT]


def training_tables(folder: Path, solved: Sequence[Path]) -> Iterator[tuple[str, Cards, Tricks]]:
    """Each file's name, deals and tables: first those in `folder`, then the `solved` texts."""
    for file in training_files(folder):
        if not file.has_leads:
            yield file.path.name, *file.read()
    for path in solved:
        yield path.name, *read_solved(path)


def read_solved(path: Path) -> tuple[Cards, Tricks]:
    """Read lines of a PBN deal and its table in 20 hex digits, from plain text or `.xz`."""
    try:
        content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    except (OSError, lzma.LZMAError) as error:
        raise UnreadableError(f"{path} cannot be read: {error}.") from error
    cards, tables = list[Cards](), []
    for number, line in enumerate(content.decode(errors="replace").rstrip().split("\n"), 1):
        deal, _, digits = line.strip().rpartition(" ")
        try:
            cards.extend(cards_in([Deal.parse(deal)]))
            tables.append(np.reshape(["0123456789ABCD".index(d) for d in digits.upper()], (5, 4)))
        except (KibitzError, ValueError) as error:
            raise UnreadableError(f"{path}, line {number} is not a deal and its table.") from error
    return np.array(cards, np.int8), np.array(tables, np.int8)


@click.command()
@click.argument("file", type=FILE)
@click.argument("deals", type=click.IntRange(min=1))
@options.threads
def labels(file: Path, deals: int, threads: int) -> None:
    """Solve seeded random deals until FILE holds DEALS of them.

    FILE's name says what to solve: SERIES.tables for whole tables, SERIES.leadsN for every
    lead with N cards a hand, or SERIES.hardN for the same in deals that the net is unsure of. Stop
    it whenever you like; it carries on where it left off. Leads use one core, so run one series
    for each.

    \b
    kibitz-lab labels labels/train-a.tables 20000
    """
    from assistant.solver.dds import use_threads

    series = LabelFile.at(file)
    use_threads(threads)
    if series.count < deals:
        options.follow(file.name, series.extend(deals), deals)
    click.echo(f"{file} holds {series.count:,} deals.")
