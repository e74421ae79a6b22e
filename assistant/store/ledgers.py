"""A pair's or player's boards with their scores. A ledger has each deal once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import Seat, Side
from assistant.collusion import scores
from assistant.collusion.agreements import Agreements
from assistant.collusion.reports import Detector
from assistant.errors import ClubError
from assistant.results import EVERYTHING, Selection
from assistant.store import notes
from assistant.store.accounts import Account
from assistant.store.connection import listed
from assistant.store.entries import cards_of
from assistant.store.players import Subject, find, person_of, spellings

_SELECTED = """
    (:since is null or date >= :since) and (:until is null or date <= :until)
    and (:event is null or coalesce(instr(casefold(event), :event), 0))
"""
_OWN, _PARTNERS = "(select value from json_each(:own))", "(select value from json_each(:partners))"
_RECORDS = f"""
    select coalesce((select person from aliases where player = partner), partner),
        not (length(iif(side, east, north)) or length(iif(side, west, south))),
        -fullness, side, record,
        copy, sits_first, seats_known, deal, seating, system,
        seating in (select seating from dismissals),
        iif(side, east, north), iif(side, west, south), date, coalesce(event, ''), {{selected}}
    from (
        select copy, side, seating, system, second as partner, true as sits_first
        from sides where first in {_OWN} and second {{partner}}
        union all
        select copy, side, seating, system, first, false
        from sides where second in {_OWN} and first {{partner}} and first not in {_OWN}
    ) cross join played using (copy) cross join scores using (copy)
"""
_SEATS = [side.seats for side in Side]
_SYSTEMS_SHOWN = 3


class _Record(NamedTuple):
    """A row of `_RECORDS`. They sort by partner, and then as a deal's records are preferred."""

    partner: int
    unscored: int
    emptiness: int
    side: int
    identity: bytes
    """Breaks ties, so that the order of imports does not matter."""
    copy: int
    sits_first: int
    seats_known: int
    deal: bytes
    seating: bytes
    system: str | None
    dismissed: int
    first_scores: bytes
    second_scores: bytes
    date: str
    event: str
    selected: int


@dataclass(slots=True)
class Play:
    """One deal, as one pair played it."""

    copy: int
    seats: tuple[Seat, ...]
    """Both of a pair's, or a player's one."""
    actors: tuple[int, ...]
    """The persons in those seats; 0 if the record cannot say."""
    turns: tuple[bytes, ...]
    """Their scores."""
    deal: bytes
    """The same however the table is turned."""
    seatings: list[bytes]
    """Of all the pair's records of this deal."""
    date: str
    event: str
    dismissed: bool
    excused: frozenset[Detector]

    @property
    def id(self) -> str:
        return self.deal[:4].hex()

    @property
    def scores(self) -> bytes:
        return b"".join(self.turns)

    def has(self, detector: Detector) -> bool:
        return detector in scores.detectors(self.scores)

    def scores_of(self, person: int) -> bytes:
        return self.turns[self.actors.index(person)] if person in self.actors else b""


@dataclass(frozen=True, slots=True)
class Ledger:
    plays: list[Play]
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
    """By date, and within a date in an order that does not depend on the imports'."""
    pairs = _partnerships(db, subject, within)
    if subject.high:
        ledger = pairs.get(subject) or Ledger([], Agreements())
    else:
        ledger = Ledger(_own(subject.low, pairs), Agreements())
    ledger.plays.sort(key=attrgetter("date", "event", "deal"))
    return ledger


def career(db: Database, person: int, within: Selection = EVERYTHING) -> dict[Subject, Account]:
    """The accounts of a player and of the pairs in which they are `low`, if they have boards.

    So every pair belongs to one career.
    """
    pairs = _partnerships(db, Subject(person), within)
    plays = {pair: ledger.plays for pair, ledger in pairs.items() if pair.low == person}
    accounts = {pair: account(these) for pair, these in plays.items() if these}
    if own := _own(person, pairs):
        accounts[Subject(person)] = account(own)
    return accounts


def account(plays: Sequence[Play], person: int | None = None) -> Account:
    """Of all their seats, or of this person's alone."""
    kept: list[bytes] = []
    dismissed: list[bytes] = []
    for play in plays:
        (dismissed if play.dismissed else kept).append(
            play.scores_of(person) if person else play.scores
        )
    sums = scores.tallies([b"".join(kept), b"".join(dismissed)])
    excused = frozenset().union(*{play.excused for play in plays})
    return Account(len(kept), sums[0] + sums[1], sums[0], excused)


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


def _partnerships(db: Database, subject: Subject, within: Selection) -> dict[Subject, Ledger]:
    """A pair's ledger, or those of all a player's pairs."""
    query = _RECORDS.format(
        partner=f"in {_PARTNERS}" if subject.high else "not null",
        selected=_SELECTED if within else "true",
    )
    own, partners = (listed(spellings(db, person)) for person in subject)
    rows = db.execute(query, {"own": own, "partners": partners, **_parameters(within)})
    by_partner = groupby(map(_Record._make, sorted(rows)), attrgetter("partner"))
    return {
        Subject.of(subject.low, partner): _ledger(db, subject.low, partner, list(records))
        for partner, records in by_partner
    }


def _ledger(db: Database, person: int, partner: int, records: Sequence[_Record]) -> Ledger:
    agreements = _agreements(db, Subject.of(person, partner), (each.system for each in records))
    excused = frozenset(filter(agreements.excuses, Detector))
    # One name in both seats is not one player.
    seated = [(partner, person), (person, partner)] if partner != person else [(0, 0)] * 2
    plays: dict[bytes, Play] = {}
    unselected = set()
    for record in records:
        if known := plays.get(deal := cards_of(record.deal)):
            known.seatings.append(record.seating)
            known.dismissed |= bool(record.dismissed)
            continue
        plays[deal] = Play(
            record.copy,
            _SEATS[record.side],
            seated[record.sits_first] if record.seats_known else (0, 0),
            (record.first_scores, record.second_scores),
            deal,
            [record.seating],
            record.date,
            record.event,
            bool(record.dismissed),
            excused,
        )
        if not record.selected:
            unselected.add(deal)
    return Ledger([play for deal, play in plays.items() if deal not in unselected], agreements)


def _agreements(db: Database, pair: Subject, recorded: Iterable[str | None]) -> Agreements:
    """As declared to the director, or else the systems that the records name most often."""
    declared, systems = notes.agreements(db, pair), Counter(filter(None, recorded))
    commonest = sorted(systems, key=lambda system: (-systems[system], system))[:_SYSTEMS_SHOWN]
    return Agreements(declared.system or "; ".join(commonest), declared.carding)


def _own(person: int, pairs: dict[Subject, Ledger]) -> list[Play]:
    """Makes these pairs' plays into one player's."""
    plays = [play for pair, each in pairs.items() if pair.low != pair.high for play in each.plays]
    own: dict[bytes, Play] = {}
    for play in plays:
        play.turns = (play.scores_of(person),)
        if person in play.actors:
            play.seats, play.actors = (play.seats[play.actors.index(person)],), (person,)
        # A deal recurs when it is replayed, or when two files spell the partner differently.
        rival = own.setdefault(play.deal, play)
        if rival is not play and _preference(play) > _preference(rival):
            own[play.deal] = play
    return list(own.values())


def _preference(play: Play) -> tuple[bool, list[bytes]]:
    return bool(play.scores), play.seatings


def _parameters(within: Selection) -> dict[str, str | None]:
    return {
        "since": within.since.isoformat() if within.since else None,
        "until": within.until.isoformat() if within.until else None,
        "event": within.event.casefold() if within.event else None,
    }
