"""A ScoreTable: a traveller, with a row for each table that played the board."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping

from assistant.bridge import Player
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.readers.pbn.games import Game, cells_of
from assistant.formats.readers.pbn.meaning import state_contract, state_result, state_score


def pair_names(game: Game) -> dict[str, str]:
    """The names of each pair in the ranking. A number that two pairs share identifies neither."""
    names: dict[str, str] = {}
    for row in _rows(game, "totalscoretable"):
        if pair := row.get("pairid"):
            names[pair] = "" if pair in names else row.get("names", "")
    return names


def table_drafts(game: Game, board: Draft, names: Mapping[str, str]) -> Iterator[Draft]:
    """One for each row that has a contract column. A table of scores alone describes no table."""
    for row in _rows(game, "scoretable"):
        if "contract" not in row:
            continue
        (north, south), (east, west) = (
            _pair(row.get(f"names_{side}") or names.get(row.get(f"pairid_{side}", ""), ""))
            for side in ("ns", "ew")
        )
        draft = dataclasses.replace(
            board,
            players=(north, east, south, west),
            seats_known=False,
            calls=[],
            play=[],
            warnings=list(board.warnings),
        )
        with draft.doubting():
            state_contract(draft, row["contract"], row.get("declarer", ""))
            state_result(draft, row.get("result", ""))
            if draft.contract and row.get("lead"):
                draft.play = [notation.card_of(row["lead"])]
        for side in ("ew", "ns"):
            state_score(draft, f"{side} {row.get(f'score_{side}', '')}")
        yield draft


def _rows(game: Game, table: str) -> Iterator[dict[str, str]]:
    """Each row by its columns' names. A dash or a question mark is an empty cell."""
    columns = [column.split("\\")[0].strip("+- ").lower() for column in game[table].split(";")]
    for text in game.sections.get(table, ()):
        cells = ["" if cell in ("-", "?") else cell for cell in cells_of(text)]
        if len(cells) > len(columns):  # unquoted names, which cannot be told apart
            kept = next((at for at, name in enumerate(columns) if name.startswith("names")), None)
            cells = cells[:kept]
        yield dict(zip(columns, cells, strict=False))


def _pair(names: str) -> tuple[Player | None, Player | None]:
    partners = re.split(r";|&|\+| - ", names)
    if len(partners) != 2:
        return (notation.player_of(names),) * 2
    return notation.player_of(partners[0]), notation.player_of(partners[1])
