"""Portable Bridge Notation 1.0 to 2.1, as programs really write it."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from assistant.bridge import SEATS, Player, Seat, Side
from assistant.errors import KibitzError
from assistant.formats import awards, limits, notation
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Found, Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers.pbn_games import Game, Text, cells_of, games, tokens
from assistant.formats.readers.pbn_tags import (
    draft_of,
    number_of,
    state_contract,
    state_percentages,
    state_result,
)
from assistant.formats.remarks import Notice, Skipped, quote

SIGN = re.compile(
    r"""^%\ ?PBN\b | \[\ *(?:Event|Site|Board|Dealer|Deal|Vulnerable|North|West)[ \t]*["“”']""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)

_Row: TypeAlias = Mapping[str, str]


def read(document: Document) -> Iterator[Found]:
    first_stray: Text | None = None
    strays = 0

    def only_games() -> Iterator[Game]:
        nonlocal first_stray, strays
        for game in games(tokens(document.lines())):
            if isinstance(game, Text):
                first_stray, strays = first_stray or game, strays + 1
            else:
                yield game

    for game, entrants in with_entrants(only_games()):
        if any(game[tag] for tag in ("deal", "board", "auction", "contract")):
            yield from _boards(document, game, entrants)
        else:
            yield from (Notice(document.at(game.line), fault) for fault in game.faults[:1])
    if first_stray:
        more = f" and {strays - 1:,} more of its kind" if strays > 1 else ""
        reason = (
            f"The text {quote(first_stray.text)}{more} is not part of a board, and was skipped."
        )
        yield Notice(document.at(first_stray.line), reason)


def _boards(document: Document, game: Game, entrants: Entrants) -> Iterator[Found]:
    try:
        draft = draft_of(game)
    except KibitzError as error:
        yield Skipped(document.at(game.line, number_of(game)), str(error))
        return
    is_one_table = draft.calls or draft.contract or draft.passed_out
    tables = [] if is_one_table else list(table_drafts(game, draft, entrants))
    place = document.at(game.line, draft.number)
    for table in tables or [draft]:
        yield table.board() if game["deal"] else Undealt(place, table)


class Entrants(dict[tuple[str, ...], _Row]):
    """The rows of the ranking, by "pair" or "player", section, direction and number.

    Each is also listed without its section or direction. A number that two share is neither's.
    """

    @classmethod
    def of(cls, game: Game) -> Entrants:
        entrants = cls()
        for row in _rows(game, "totalscoretable"):
            kind = "pair" if row.get("pairid") else "player"
            if number := row.get(f"{kind}id"):
                direction = re.sub("[^A-Z]", "", row.get("direction", "").upper())
                for section in {row.get("section", ""), ""}:
                    for side in {direction, ""}:
                        key = kind, section, side, number
                        entrants[key] = row if entrants.get(key, row) == row else {}
        return entrants

    def pair(self, row: _Row, side: Side) -> tuple[Player | None, Player | None]:
        column = side.name.lower()
        listed = self._find("pair", row, side.name, row.get(f"pairid_{column}", ""))
        names = row.get(f"names_{column}") or listed.get("names", "")
        partners = re.split(r";|&|\+| - ", names)
        if len(partners) != 2:
            return (notation.player_of(names),) * 2
        known = re.split(r";|&|\+| - ", listed.get("names", ""))
        ids = {name.strip(): listed.get(f"memberid{n}", "") for n, name in enumerate(known[:2], 1)}
        first, second = (notation.player_of(n.strip(), ids.get(n.strip(), "")) for n in partners)
        if first == second:  # the same name twice, which only the order tells apart
            first = notation.player_of(partners[0], listed.get("memberid1", ""))
        return first, second

    def player(self, row: _Row, seat: Seat) -> Player | None:
        column = seat.name.lower()
        listed = self._find("player", row, "", row.get(f"playerid_{column}", ""))
        name = listed.get("name") or listed.get("names") or row.get(f"name_{column}", "")
        return notation.player_of(name, listed.get("memberid", ""))

    def _find(self, kind: str, row: _Row, side: str, number: str) -> _Row:
        keys = (
            (kind, where, way, number)
            for where in (row.get("section", ""), "")
            for way in (side, "")
        )
        return next((self[key] for key in keys if key in self), {})


def with_entrants(games: Iterable[Game]) -> Iterator[tuple[Game, Entrants]]:
    """Each game, with the ranking that names its pairs, which may come after it.

    A session without a ranking of its own takes the last one of its event.
    """
    entrants, is_ranked = Entrants(), False
    event = date = ""
    waiting: list[Game] = []
    size = 0

    def release() -> Iterator[tuple[Game, Entrants]]:
        nonlocal waiting, size
        ready, waiting, size = waiting, [], 0
        return ((game, entrants) for game in ready)

    try:
        for game in games:
            if game["event"] not in ("", event) or game["date"] not in ("", date):
                yield from release()
                if game["event"] not in ("", event):  # pair numbers mean nothing at another event
                    entrants = Entrants()
                event, date, is_ranked = game["event"] or event, game["date"] or date, False
            if ranking := Entrants.of(game):
                entrants, is_ranked = ranking, True
            waiting.append(game)
            size += game.size
            if is_ranked or "scoretable" not in waiting[0].tags or size > limits.EVENT_RESULTS:
                yield from release()
    except Exception:  # a fault further on in the file costs none of the boards before it
        yield from release()
        raise
    yield from release()


def table_drafts(game: Game, board: Draft, entrants: Entrants) -> Iterator[Draft]:
    """One for each row that has a contract or its players. A table of frequencies has neither."""
    for row in _rows(game, "scoretable"):
        if row.keys().isdisjoint(["contract", "pairid_ns", "playerid_north", "names_ns"]):
            continue
        seated = tuple(entrants.player(row, seat) for seat in SEATS)
        (north, south), (east, west) = (entrants.pair(row, side) for side in Side)
        draft = dataclasses.replace(
            board,
            players=seated if any(seated) else (north, east, south, west),
            seats_known=any(seated),
            calls=[],
            play=[],
            warnings=list(board.warnings),
        )
        _state_scores(draft, row.get("score_ns", ""), row.get("score_ew", ""))
        with draft.doubting():
            state_contract(draft, row.get("contract", ""), row.get("declarer", ""))
            state_result(draft, row.get("result", ""))
            if draft.contract and row.get("lead"):
                draft.play = [notation.card_of(row["lead"])]
        if draft.adjusted or not (draft.contract or draft.passed_out or draft.score_ns is not None):
            state_percentages(draft, row.get("percentage_ns", ""), row.get("percentage_ew", ""))
            if share := awards.share_of(row.get("mp_ns", ""), row.get("mp_ew", "")):
                draft.adjust(share)
        yield draft


def _state_scores(draft: Draft, north_south: str, east_west: str) -> None:
    if awards.is_adjusted(north_south) or awards.is_adjusted(east_west):
        draft.adjust(awards.percentages_of(north_south, east_west))
    elif (ours := notation.integer_of(north_south)) is not None:
        draft.score_ns = ours or -(notation.integer_of(east_west) or 0)
    elif (theirs := notation.integer_of(east_west)) is not None:
        draft.score_ns = -theirs
    elif north_south.upper().startswith("PASS"):
        draft.passed_out = True


def _rows(game: Game, table: str) -> Iterator[dict[str, str]]:
    """Each row by its columns' names. A dash or a question mark is an empty cell."""
    columns = [column.split("\\")[0].strip("+- ").lower() for column in game[table].split(";")]
    for text in game.sections.get(table, ()):
        cells = ["" if cell in ("-", "?") else cell for cell in cells_of(text)]
        if len(cells) > len(columns):  # unquoted names, which cannot be told apart
            kept = next((at for at, name in enumerate(columns) if name.startswith("name")), None)
            cells = cells[:kept]
        yield dict(zip(columns, cells, strict=False))
