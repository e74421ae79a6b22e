"""A pair's or player's boards with their scores. A ledger has each deal once."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from assistant.bridge import SEATS, Seat
from assistant.collusion.agreements import Agreements
from assistant.collusion.reports import Detector
from assistant.errors import ClubError
from assistant.results import EVERYTHING, Selection
from assistant.store import notes
from assistant.store.accounts import Account, Tally
from assistant.store.connection import listed
from assistant.store.players import Subject, find, person_of, spellings

_SELECTED = """
    (:since is null or date >= :since) and (:until is null or date <= :until)
    and (:event is null or coalesce(instr(casefold(event), :event), 0))
"""
# Of several records of a deal, a scored one comes first, then a fuller one. After that they go by
# identity and not by arrival, so that the order of imports does not matter.
_RECORDS = f"""
    select copy, side, first, seats_known, deal, seating, date, event, system,
        seating in (select seating from dismissals), {_SELECTED}
    from json_each(:seatings)
    cross join sides on first = json_extract(value, '$[0]') and second = json_extract(value, '$[1]')
    cross join played using (copy)
    order by exists (select 1 from scores where scores.copy = sides.copy and seat % 2 = side) desc,
        fullness desc, record, side
"""
_DETECTORS = {str(detector): detector for detector in Detector}
_SYSTEMS_SHOWN = 3


@dataclass(slots=True)
class Play:
    """One deal, as one pair played it."""

    copy: int
    seats: tuple[Seat, ...]
    """Both of a pair's, or a player's one."""
    actors: tuple[int, int]
    """The persons North and South, or East and West; 0 if the record cannot say."""
    deal: bytes
    seatings: list[bytes]
    """Of all the pair's records of this deal."""
    date: str
    event: str
    dismissed: bool
    excused: frozenset[Detector] = frozenset()
    scores: list[tuple[int, Detector, bytes]] = field(default_factory=list)
    """Each with its actor."""

    @property
    def id(self) -> str:
        return self.deal[:4].hex()

    def has(self, detector: Detector) -> bool:
        return any(each is detector for _, each, _ in self.scores)


@dataclass(frozen=True, slots=True)
class Ledger:
    plays: list[Play]
    """By date, and within a date in an order that does not depend on the imports'."""
    agreements: Agreements

    @property
    def counted(self) -> list[Play]:
        return [play for play in self.plays if not play.dismissed]


def subject_named(db: Database, players: Sequence[str]) -> Subject:
    """Raises `ClubError` unless they have boards, together if they are two."""
    if len(players) not in (1, 2):
        raise ClubError("Name one player, or the two of a pair.")
    subject = Subject.of(*(person_of(db, find(db, name)) for name in players))
    if not db.execute("select 1 from standings where low = ? and high = ?", subject).fetchone():
        if subject.high:
            raise ClubError(f"{players[0]!r} and {players[1]!r} have no boards as partners.")
        raise ClubError(f"{players[0]!r} has no boards with a named partner.")
    return subject


def read(db: Database, subject: Subject, within: Selection = EVERYTHING) -> Ledger:
    if subject.high:
        ledger = _of_pair(db, subject, within)
        _add_scores(db, ledger.plays)
    else:
        ledger = _of_player(db, subject.low, within)
    ledger.plays.sort(key=lambda play: (play.date, play.event, play.deal))
    return ledger


def pairs_of(db: Database, person: int) -> list[Subject]:
    rows = db.execute(
        "select low, high from standings where low = :id and high or high = :id", {"id": person}
    )
    return [Subject(*row) for row in rows]


def pairs_within(db: Database, within: Selection) -> list[Subject]:
    """Those that have a record in the selection."""
    rows = db.execute(
        f"""
        select distinct min(a.person, b.person), max(a.person, b.person)
        from played cross join sides using (copy)
        join people a on a.player = first join people b on b.player = second
        where {_SELECTED}
        """,
        _parameters(within),
    )
    return [Subject(*row) for row in rows]


def repeats_a_deal(db: Database, person: int) -> bool:
    """Whether this person has one deal with two partners."""
    rows = db.conn.execute(
        """
        select 1 from (
            select copy, second as partner from json_each(:ids) cross join sides on first = value
            union all select copy, first from json_each(:ids) cross join sides on second = value
        ) cross join copies on copies.id = copy and current
        group by deal having min(partner) != max(partner)
        """,
        {"ids": listed(spellings(db, person))},
    )
    return bool(rows.fetchone())


def account(plays: Iterable[Play]) -> Account:
    boards = 0
    kinds: dict[tuple[int, Detector, bool, bool], list[bytes]] = defaultdict(list)
    for play in plays:
        boards += not play.dismissed
        for actor, detector, row in play.scores:
            kinds[actor, detector, play.dismissed, detector in play.excused].append(row)
    return Account(boards, [Tally(*whose, _sum(rows)) for whose, rows in kinds.items()])


def terms(play: Play, detector: Detector) -> NDArray[np.int64] | None:
    """The sum of one detector's scores on one board."""
    rows = [row for _, each, row in play.scores if each is detector]
    return _sum(rows) if rows else None


def _sum(rows: Sequence[bytes]) -> NDArray[np.int64]:
    matrix = np.frombuffer(b"".join(rows), "<i4").reshape(len(rows), -1)
    return np.asarray(matrix.sum(axis=0, dtype=np.int64))


def _of_pair(db: Database, pair: Subject, within: Selection) -> Ledger:
    lows, highs = spellings(db, pair.low), spellings(db, pair.high)
    seatings = {seats for a in lows for b in highs for seats in ((a, b), (b, a))}
    rows = db.conn.execute(_RECORDS, {"seatings": json.dumps([*seatings]), **_parameters(within)})
    plays: dict[bytes, Play] = {}
    systems: Counter[str] = Counter()
    unselected = set()
    for copy, side, first, seats_known, deal, seating, date, event, system, *marks in rows:
        dismissed, selected = marks
        if system:
            systems[system] += 1
        if known := plays.get(deal):
            known.seatings.append(seating)
            known.dismissed |= bool(dismissed)
            continue
        actors = (pair.low, pair.high) if first in lows else (pair.high, pair.low)
        # One name in both seats is not one player.
        actors = actors if seats_known and pair.low != pair.high else (0, 0)
        seats = SEATS[side::2]
        plays[deal] = Play(copy, seats, actors, deal, [seating], date, event or "", bool(dismissed))
        if not selected:
            unselected.add(deal)

    declared = notes.agreements(db, pair)
    commonest = sorted(systems, key=lambda system: (-systems[system], system))[:_SYSTEMS_SHOWN]
    agreements = Agreements(declared.system or "; ".join(commonest), declared.carding)
    excused = frozenset(filter(agreements.excuses, Detector))
    for play in plays.values():
        play.excused = excused
    return Ledger([play for deal, play in plays.items() if deal not in unselected], agreements)


def _of_player(db: Database, person: int, within: Selection) -> Ledger:
    pairs = [pair for pair in pairs_of(db, person) if pair.low != pair.high]
    plays = [_own(play, person) for pair in pairs for play in read(db, pair, within).plays]
    # A deal recurs when it is replayed, or when two files spell the partner differently.
    plays.sort(key=lambda play: (bool(play.scores), play.seatings))
    return Ledger(list({play.deal: play for play in plays}.values()), Agreements())


def _add_scores(db: Database, plays: Sequence[Play]) -> None:
    by_side = {2 * play.copy + play.seats[0]: play for play in plays}
    for side, seat, detector, row in db.conn.execute(
        "select value, seat, detector, terms from json_each(?)"
        " cross join scores on copy = value / 2 and seat % 2 = value % 2",
        [listed(sorted(by_side))],
    ):
        play = by_side[side]
        play.scores.append((play.actors[seat // 2], _DETECTORS[detector], row))


def _own(play: Play, person: int) -> Play:
    """A pair's play as one of its players'."""
    if person in play.actors:
        play.seats = (play.seats[play.actors.index(person)],)
    play.scores = [score for score in play.scores if score[0] == person]
    return play


def _parameters(within: Selection) -> dict[str, str | None]:
    return {
        "since": within.since.isoformat() if within.since else None,
        "until": within.until.isoformat() if within.until else None,
        "event": within.event.casefold() if within.event else None,
    }
