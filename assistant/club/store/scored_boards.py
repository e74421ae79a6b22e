"""A pair's or player's boards with their scores. They have each deal once."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from operator import attrgetter
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import Seat, Side
from assistant.club.results.dossiers import EVERYTHING, Selection
from assistant.club.store import checksums, notes, totals
from assistant.club.store.connection import listed
from assistant.club.store.entries import board_id, cards_of
from assistant.club.store.players import Subject, find, person_of, spellings
from assistant.club.store.totals import Totals
from assistant.collusion import scores, sessions
from assistant.collusion.reports import Agreements, Detector
from assistant.collusion.sessions import SessionBoard
from assistant.errors import ClubError

NAMESAKES = (
    "Two people play as {!r}, so that name has no standing of its own, and only its pairs have."
    " Ids in the records would tell them apart."
)

_SELECTED = """
    (:since is null or date >= :since) and (:until is null or date <= :until)
    and (:event is null or coalesce(instr(casefold(event), :event), 0))
"""
_OWN, _PARTNERS = "(select value from json_each(:own))", "(select value from json_each(:partners))"
_RECORDS = f"""
    select coalesce((select person from aliases where player = partner), partner, 0),
        not (length(iif(own.side, east, north)) or length(iif(own.side, west, south))),
        -fullness, own.side, calls, seated,
        copy, sits_first, seats_known, deal, own.seating, own.system,
        own.seating in (select seating from dismissals),
        iif(own.side, east, north), iif(own.side, west, south), iif(own.side, seal_ew, seal_ns),
        date, coalesce(event, ''), {{selected}},
        own_date, number, dealer, declarer % 2 = own.side,
        coalesce(other.first, 0), coalesce(other.second, 0), other.has_robot
    from (
        select copy, side, seating, system, second as partner, true as sits_first
        from sides where first in {_OWN} and not has_robot and {{second}}
        union all
        select copy, side, seating, system, first, false
        from sides where second in {_OWN} and not has_robot and {{first}}
            and coalesce(first, 0) not in {_OWN}
    ) own cross join played using (copy) cross join scores using (copy)
    cross join sides other using (copy) where other.side = 1 - own.side
"""
_VOUCHED_FOR = """
    select value from json_each(?) where exists (
        select 1 from (select value as copy union all select id from copies where winner = value)
        cross join import_copies using (copy) cross join imports on imports.id = import
        where vouched
    )
"""
_SEATS = [side.seats for side in Side]
_SYSTEMS_SHOWN = 3
_SEALED = attrgetter("event", "own_date", "actors", "loose", "dismissed")


class _Record(NamedTuple):
    """A row of `_RECORDS`. They sort by partner, and then as a deal's records are preferred."""

    partner: int
    """0 if unnamed."""
    unscored: int
    emptiness: int
    side: int
    calls: bytes
    seated: bytes
    """These two break ties, so that the order of imports does not matter."""
    copy: int
    sits_first: int
    seats_known: int
    deal: bytes
    seating: bytes
    system: str | None
    dismissed: int
    first_scores: bytes
    second_scores: bytes
    seal: int
    date: str
    event: str
    selected: int
    own_date: str | None
    number: int | None
    dealer: int | None
    declared: bool | None
    first_opponent: int
    second_opponent: int
    against_robots: int

    @property
    def others(self) -> frozenset[int]:
        return frozenset((self.partner, self.first_opponent, self.second_opponent))

    @property
    def opponents(self) -> frozenset[int] | None:
        known = self.first_opponent or self.second_opponent or self.against_robots
        return frozenset((self.first_opponent, self.second_opponent)) if known else None


@dataclass(slots=True)
class ScoredBoard:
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
    own_date: str | None
    event: str
    dismissed: bool
    loose: bool
    """Somebody may have picked it, so it is an exhibit and no more."""
    excused: frozenset[Detector]

    @property
    def id(self) -> str:
        return board_id(self.deal)

    @property
    def scores(self) -> bytes:
        return b"".join(self.turns)

    def has(self, detector: Detector) -> bool:
        return detector in scores.detectors(self.scores)

    def scores_of(self, person: int) -> bytes:
        return self.turns[self.actors.index(person)] if person in self.actors else b""


@dataclass(frozen=True, slots=True)
class ScoredBoards:
    plays: list[ScoredBoard]
    agreements: Agreements

    @property
    def counted(self) -> list[ScoredBoard]:
        return [play for play in self.plays if not (play.dismissed or play.loose)]


class Career(NamedTuple):
    """What is stored of one person."""

    counts: dict[Subject, tuple[Totals, int]]
    """Totals and seals: their own, and those of the pairs in which they are `low`."""
    loose: list[int]
    """The copies that count for nothing, to them or to their pairs."""


def subject_named(db: Database, players: Sequence[str]) -> Subject:
    """Raises `ClubError` unless they have boards, together if they are two."""
    if len(players) not in (1, 2):
        raise ClubError("Name one player, or the two of a pair.")
    subject = Subject.of(*(person_of(db, find(db, name)) for name in players))
    if not db.execute("select 1 from standings where low = ? and high = ?", subject).fetchone():
        if subject.high:
            raise ClubError(f"{players[0]!r} and {players[1]!r} have no boards as partners.")
        if pairs_of(db, subject.low):
            raise ClubError(NAMESAKES.format(players[0]))
        raise ClubError(f"{players[0]!r} has no boards with a human partner.")
    return subject


def read(db: Database, subject: Subject, within: Selection = EVERYTHING) -> ScoredBoards:
    """By date, and within a date in an order that does not depend on the imports'."""
    records = _records(db, subject, within)
    loose = _loose(db, records)
    if subject.high:
        scored = _of_pair(db, subject.low, subject.high, records, loose)
    else:
        scored = ScoredBoards(
            _own(subject.low, _pairs(db, subject.low, records)[0], loose), Agreements()
        )
    scored.plays.sort(key=attrgetter("date", "event", "deal"))
    return scored


def career(db: Database, person: int, within: Selection = EVERYTHING) -> Career:
    records = _records(db, Subject(person), within)
    pairs, loose = _pairs(db, person, records)
    counts = {
        Subject(person, partner): (totals_of(scored.plays), seal(scored.plays))
        for partner, scored in pairs.items()
        if partner >= person and scored.plays
    }
    if not _is_two_people(spellings(db, person), records):
        loose = loose and loose & _loose(db, records)
        if own := _own(person, pairs, loose):
            counts[Subject(person)] = totals_of(own), seal(own)
    return Career(counts, sorted(loose))


def totals_of(plays: Sequence[ScoredBoard], person: int | None = None) -> Totals:
    """Of all their seats, or of this person's alone."""
    kept: list[bytes] = []
    dismissed: list[bytes] = []
    for play in plays:
        (dismissed if play.dismissed else kept).append(
            b"" if play.loose else play.scores_of(person) if person else play.scores
        )
    sums = scores.tallies([b"".join(kept), b"".join(dismissed)])
    excused = frozenset().union(*{play.excused for play in plays})
    return Totals(len(kept), sums[0] + sums[1], sums[0], excused)


def seal(plays: Sequence[ScoredBoard]) -> int:
    """Of what a dossier is made from, in any order, to be compared with when it was counted."""
    kinds = Counter(map(_SEALED, plays))
    facts = sum(zlib.crc32(ascii(kind).encode()) * times for kind, times in kinds.items())
    return facts + sum(zlib.crc32(play.deal) for play in plays)


def tables_of(db: Database, cards: bytes) -> list[int]:
    """Current copies of a deal, up to as many as make a traveller."""
    rows = db.conn.execute(
        "select id from copies where deal > ? and deal < ? and current limit ?",
        (cards, cards + b"\xff", sessions.TRAVELLER_TABLES),
    )
    return [copy for (copy,) in rows]


def loose_copies(db: Database) -> set[int]:
    """Those that count for nobody at their table, with the other copies of their records."""
    rows = db.execute("""
        with unseen as (
            select distinct copy from loose own where not exists (
                select 1 from sides join people on player in (first, second)
                where copy = own.copy and not has_robot
                and person not in (select person from loose where copy = own.copy)
            )
        )
        select copy from unseen union all select id from unseen join copies on winner = copy
    """)
    return {copy for (copy,) in rows}


def pairs_of(db: Database, person: int) -> list[Subject]:
    rows = db.execute(
        "select low, high from standings where low = :id and high or high = :id", {"id": person}
    )
    return [Subject(*row) for row in rows]


def pairs_within(db: Database, within: Selection) -> list[Subject]:
    """Those that have a record in the selection. A player whose partner is unnamed stands alone."""
    rows = db.execute(
        f"""
        select distinct (select person from people where player = first),
            (select person from people where player = second)
        from played cross join sides using (copy)
        where coalesce(first, second) and {_SELECTED}
        """,
        _parameters(within),
    )
    return list({Subject.of(*row) for row in rows})


def _records(db: Database, subject: Subject, within: Selection) -> list[_Record]:
    """All of them, since a selection must not change which are loose."""
    partner = f"{{}} in {_PARTNERS}" if subject.high else "true"
    query = _RECORDS.format(
        first=partner.format("first"),
        second=partner.format("second"),
        selected=_SELECTED if within else "true",
    )
    own, partners = (listed(spellings(db, person)) for person in subject)
    rows = db.execute(query, {"own": own, "partners": partners, **_parameters(within)})
    records = list(map(_Record._make, sorted(rows)))
    checksums.check(
        all(checksums.of_side(r.first_scores, r.second_scores) == r.seal for r in records)
    )
    return records


def _loose(db: Database, records: Sequence[_Record]) -> set[int]:
    """The copies that are part of no whole session, unless the director has vouched for them."""
    appearances = (
        SessionBoard(
            cards_of(r.deal),
            r.number,
            r.own_date,
            r.event,
            r.opponents,
            r.dealer,
            r.declared,
        )
        for r in records
        if r.number is not None
    )

    def luck(deals: list[bytes]) -> list[float]:
        scored = {cards_of(r.deal): r.first_scores + r.second_scores for r in reversed(records)}
        return totals.luck([scored[deal] for deal in deals])

    whole = sessions.whole(appearances, lambda cards: len(tables_of(db, cards)), luck)
    if not (loose := [each for each in records if cards_of(each.deal) not in whole]):
        return set()
    vouched = {copy for (copy,) in db.execute(_VOUCHED_FOR, [listed(r.copy for r in loose)])}
    whole = {cards_of(each.deal) for each in loose if each.copy in vouched}
    return {each.copy for each in loose if cards_of(each.deal) not in whole}


def _pairs(
    db: Database, person: int, records: Sequence[_Record]
) -> tuple[dict[int, ScoredBoards], set[int]]:
    """A scored for each partner, and the copies that are loose in them."""
    pairs, all_loose = {}, set()
    for partner, group in groupby(records, attrgetter("partner")):
        all_loose |= (loose := _loose(db, together := list(group)))
        pairs[partner] = _of_pair(db, person, partner, together, loose)
    return pairs, all_loose


def _of_pair(
    db: Database, person: int, partner: int, records: Sequence[_Record], loose: Collection[int]
) -> ScoredBoards:
    # What was declared with a partner who has been erased is kept under the one who is left.
    pair = Subject.of(person, partner or person)
    agreements = _agreements(db, pair, (each.system for each in records))
    excused = frozenset(filter(agreements.excuses, Detector))
    # One name in both seats is not one player.
    seated = [(partner, person), (person, partner)] if partner != person else [(0, 0)] * 2
    plays: dict[bytes, ScoredBoard] = {}
    unselected = set()
    for record in records:
        if known := plays.get(deal := cards_of(record.deal)):
            known.seatings.append(record.seating)
            known.dismissed |= bool(record.dismissed)
            continue
        plays[deal] = ScoredBoard(
            record.copy,
            _SEATS[record.side],
            seated[record.sits_first] if record.seats_known else (0, 0),
            (record.first_scores, record.second_scores),
            deal,
            [record.seating],
            record.date,
            record.own_date,
            record.event,
            bool(record.dismissed),
            record.copy in loose and not record.unscored,
            excused,
        )
        if not record.selected:
            unselected.add(deal)
    return ScoredBoards(
        [play for deal, play in plays.items() if deal not in unselected], agreements
    )


def _agreements(db: Database, pair: Subject, recorded: Iterable[str | None]) -> Agreements:
    """As declared to the director, or else the systems that the records name most often."""
    declared, systems = notes.agreements(db, pair), Counter(filter(None, recorded))
    commonest = sorted(systems, key=lambda system: (-systems[system], system))[:_SYSTEMS_SHOWN]
    return Agreements(declared.system or "; ".join(commonest), declared.carding)


def _own(person: int, pairs: dict[int, ScoredBoards], loose: Collection[int]) -> list[ScoredBoard]:
    """Makes these pairs' plays into one player's.

    In an individual, a session that is whole for the player is a few boards with each partner.
    """
    own: dict[bytes, ScoredBoard] = {}
    for play in (play for scored in pairs.values() for play in scored.plays):
        play.turns = (play.scores_of(person),)
        play.loose = play.loose and play.copy in loose
        if person in play.actors:
            play.seats, play.actors = (play.seats[play.actors.index(person)],), (person,)
        # A deal recurs when it is replayed, or when two files spell the partner differently.
        rival = own.setdefault(play.deal, play)
        if rival is not play and _preference(play) > _preference(rival):
            own[play.deal] = play
    return list(own.values())


def _preference(play: ScoredBoard) -> tuple[bool, bool, list[bytes]]:
    return bool(play.scores), not play.loose, play.seatings


def _is_two_people(own: Collection[int], records: Sequence[_Record]) -> bool:
    """Whether the name sat twice at one table, or played a board at two tables on one day."""
    boards = defaultdict(list)
    for record in records:
        if not record.others.isdisjoint(own):
            return True
        if record.own_date and 0 not in record.others:
            boards[record.deal, record.own_date, record.number].append(record)
    return any(
        one.calls != other.calls and one.others.isdisjoint(other.others)
        for tables in boards.values()
        for one, other in combinations(tables[:8], 2)
    )


def _parameters(within: Selection) -> dict[str, str | None]:
    return {
        "since": within.since.isoformat() if within.since else None,
        "until": within.until.isoformat() if within.until else None,
        "event": within.event.casefold() if within.event else None,
    }
