"""Portable Bridge Notation 1.0 to 2.1, as programs really write it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assistant.errors import KibitzError
from assistant.formats.hand_records import Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers.pbn.games import Game, games
from assistant.formats.readers.pbn.lexer import Text, tokens
from assistant.formats.readers.pbn.meaning import draft_of, number_of
from assistant.formats.readers.pbn.score_table import Entrants, table_drafts, with_entrants
from assistant.formats.remarks import Notice, Reading, Skipped, quote
from assistant.formats.review import reviewed

SIGN = re.compile(
    r"""^%\ ?PBN\b | \[\ *(?:Event|Site|Board|Dealer|Deal|Vulnerable|North|West)[ \t]*["“”']""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


@reviewed
def read(document: Document) -> Iterator[Reading | Undealt]:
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


def _boards(document: Document, game: Game, entrants: Entrants) -> Iterator[Reading | Undealt]:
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
