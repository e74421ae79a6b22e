"""The CSV that the BBO Extractor add-on saves of a tournament."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from assistant.bridge import Deal, Player
from assistant.bridge.names import name_key
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import awards, limits, notation
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Found, Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers import lin, links, spreadsheet, traveller
from assistant.formats.remarks import Skipped

_HEADER = re.compile(r"^(?=.*\bboard\b)(?=.*\bnorth\b).*play[ _]?data", re.I | re.MULTILINE)
SIGN = re.compile(rf'^"?#(?:ProgramName\W+BBO|TravellerLines)|{_HEADER.pattern}', _HEADER.flags)
_NEEDED = {"board", "north", "south", "east", "west"}


def read(document: Document) -> Iterator[Found]:
    event = _Event(document)
    columns: list[str] = []
    ranking: list[str] = []
    has_header = False
    for row in spreadsheet.rows(document, _HEADER):
        if isinstance(row, Skipped):
            yield row
            continue
        line, cells = row
        if cells[0].startswith("#") and not any(cells[1:]):  # a heading that kept its commas
            cells = cells[0].split(",")
        names = [spreadsheet.column_name(cell) for cell in cells]
        first = next(at for at, cell in enumerate(cells) if cell)
        if _NEEDED.issubset(names):
            columns, ranking, has_header = names, [], True
        elif names[first] in ("programname", "substitutions", "ranking", "rank"):
            columns, ranking = [], names if names[first] == "rank" else []
            if names[first] == "programname":  # files that were joined
                yield from event.finish()
                event = _Event(document)
        elif cells[first].startswith("#"):
            # A date may have a comma that nobody quoted.
            values = cells[first + 1 :] if names[first] == "date" else cells[first + 1 : first + 2]
            event.facts[names[first]] = " ".join(values).strip()
            limits.check_record(len(event.facts), line)
        elif ranking:
            event.note_ids(dict(zip(ranking, cells, strict=False)))
        elif columns:
            try:
                yield from event.read_row(line, dict(zip(columns, cells, strict=False)))
            except KibitzError as error:
                number = dict(zip(columns, cells, strict=False)).get("board")
                yield Skipped(document.at(line, number), str(error))
    yield from event.finish()
    if not has_header:
        raise UnreadableError("This CSV has no header with Board, North, South, East and West.")


class _Event:
    """A row without play data takes its deal, and its players' real names, from the other rows."""

    def __init__(self, document: Document) -> None:
        self.facts: dict[str, str] = {}
        self._document = document
        self._dealt: dict[str | None, Draft | None] = {}
        self._aliases: dict[Player | None, Player | None] = {}
        self._waiting: list[Undealt] = []
        self._ids: dict[str, str] = {}
        self._time_in_utc = ""

    def note_ids(self, row: dict[str, str]) -> None:
        """A row of the ranking has a pair's names, as "north+south", and their federation ids."""
        names = row.get("name", "").split("+")
        if len(names) == 2 and len(self._ids) < limits.EVENT_RESULTS:
            for name, column in zip(names, ("id1", "id2"), strict=True):
                key, number = name_key(name), row.get(column, "")
                if number and self._ids.setdefault(key, number) != number:
                    self._ids[key] = ""

    def _with_id(self, player: Player | None, alias: Player | None) -> Player | None:
        ids = (self._ids.get(name_key(each.name)) for each in (player, alias) if each)
        number = next(filter(None, ids), None)
        return notation.player_of(player.name, number) if player and number else player

    def read_row(self, line: int, row: dict[str, str]) -> Iterator[Found]:
        if not (number := notation.integer_of(row.get("board", "").removesuffix(".0"))):
            raise UnreadableError("This row has no board number.")
        play = links.lin_of(row.get("playdata", "")).replace("\\'", "'")
        draft = lin.embedded_draft(play) if "|" in play else Draft(deal=Deal())
        if draft.number not in (None, str(number)):
            draft.doubt(f"The row is for board {number}, but its play data for {draft.number}.")
        draft.number = str(number)
        draft.event = self.facts.get("title") or None
        self._time_in_utc = row.get("tdate") or self._time_in_utc
        draft.state_date(self.facts.get("date", ""), otherwise=self._time_in_utc)
        draft.scoring = notation.scoring_of(self.facts.get("scoringtype", ""))
        listed = traveller.players_of(row)
        traveller.seat_players(draft, listed)
        if draft.sound and self._ids:
            draft.players = tuple(map(self._with_id, draft.players, listed))
        _state_result(draft, row)
        if draft.deal.known:
            self._learn(draft, listed)
            yield draft.board()
        else:
            self._waiting.append(Undealt(self._document.at(line, draft.number), draft))
        if len(self._waiting) + len(self._dealt) + len(self._aliases) > limits.EVENT_RESULTS:
            yield from self.finish()

    def _learn(self, draft: Draft, listed: tuple[Player | None, ...]) -> None:
        known = self._dealt.setdefault(draft.number, draft)
        if known and known.deal != draft.deal:  # a daylong deals each table its own cards
            self._dealt[draft.number] = None
        for listed_as, player in zip(listed, draft.players, strict=True):
            alias = self._with_id(listed_as, None)
            if alias and draft.sound and self._aliases.setdefault(alias, player) != player:
                self._aliases[alias] = alias

    def finish(self) -> Iterator[Found]:
        for undealt in self._waiting:
            draft = undealt.draft
            draft.players = tuple(self._aliases.get(alias, alias) for alias in draft.players)
            if other := self._dealt.get(draft.number):
                yield undealt.dealt(other)
            else:
                yield undealt
        self._waiting, self._dealt, self._aliases = [], {}, {}


def _state_result(draft: Draft, row: dict[str, str]) -> None:
    traveller.state_result(draft, *(row.get(name, "") for name in ("result", "contract", "score")))
    if draft.adjusted:
        draft.adjust(awards.share_of(row.get("nsmpts", ""), row.get("ewmpts", "")))
    if draft.adjusted or draft.passed_out:
        return
    with draft.doubting():
        if row.get("contract", "").strip("-?"):
            contract = notation.read_contract(row["contract"]).contract
            tricks = notation.integer_of(row.get("tricks"))
            tricks = None if tricks is None else notation.tricks_of(str(tricks))
            draft.state(
                notation.Outcome(contract, notation.seat_of(row.get("declarer", "")), tricks)
            )
    with suppress(UnreadableError):  # a blank or a placeholder
        traveller.state_lead(draft, notation.card_of(row.get("lead", "")))
    if not (draft.contract or draft.calls):
        draft.score_ns = notation.integer_of(row.get("score"))
