"""A deal as an embed, narrow enough for a phone.

Each part has a bound of its own, and together they stay under Discord's 6,000 characters.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from assistant import phrases
from assistant.bridge import STRAINS, Auction, Board, Side, TrickTable
from assistant.diagrams import text_diagram
from assistant.evaluation import DealPoints
from assistant.results import Contents
from assistant.solver import Solution
from assistant.text import count
from bots.replies import code_block, fit, plain

if TYPE_CHECKING:
    from assistant.analysis.prediction import Prediction

_FIELD = 700


def describe(board: Board, points: DealPoints, contents: Contents) -> discord.Embed:
    lines = [
        phrases.conditions(board),
        code_block(text_diagram(board, points)),
        phrases.result(board),
    ]
    embed = discord.Embed(
        title=plain(phrases.title(board), 60), description="\n".join(filter(None, lines))
    )
    if board.auction:
        _add(embed, "Auction", [code_block(fit(_auction(board.auction), _FIELD - 10))])
        _add(
            embed, "Explanations", [plain(text, 90) for text in phrases.explanations(board.auction)]
        )
    _add(embed, "Points", phrases.guidance(points))
    _add(embed, "Warnings", [plain(text) for text in (*board.warnings, *contents.remarks)])
    if len(contents.boards) > 1:
        embed.set_footer(text=f"One of {count(len(contents.boards), 'board')}: pick with board.")
    return embed


def add_prediction(embed: discord.Embed, prediction: Prediction) -> None:
    over = f", over {prediction.layouts} layouts" if prediction.layouts > 1 else ""
    _add(embed, f"Predicted tricks{over}", [_tricks(prediction.tricks)])


def add_solution(embed: discord.Embed, solution: Solution, board: Board) -> None:
    par = f"Par {phrases.par(solution.par, board)}"
    _add(embed, "Exact tricks", [_tricks(solution.tricks), par])


def add_note(embed: discord.Embed, title: str, note: object) -> None:
    _add(embed, title, [plain(note)])


def _add(embed: discord.Embed, title: str, lines: list[str]) -> None:
    if lines:
        embed.add_field(name=title, value="\n".join(fit(lines, _FIELD)), inline=False)


def _auction(auction: Auction) -> list[str]:
    rows = [["West", "North", "East", "South"], *phrases.auction_rows(auction)]
    return ["".join(f"{call:6}" for call in row) for row in rows]


def _tricks(table: TrickTable) -> str:
    rows = [" " + "".join(f"{strain.symbol:>4}" for strain in STRAINS)]
    for seat in (*Side.NS.seats, *Side.EW.seats):
        rows.append(f"{seat}" + "".join(f"{table[seat, strain]:4}" for strain in STRAINS))
    return code_block(rows)
