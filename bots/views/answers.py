"""An answer in words and tables, and a lead problem with its votes."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord

from assistant.chat import Problem, VoteResult
from assistant.display import count, phrases, png_tables
from assistant.questions import Answer, Table
from bots import markup
from bots.controls import Action
from bots.markup import clip, plain
from bots.replies import File, Reply
from bots.views import boards

PHONE_COLUMNS = 32
_MOST_ROWS = 24
_CELL = 40


async def reply(
    answer: Answer, footer: str = "", sections: Sequence[tuple[str, Sequence[str]]] = ()
) -> Reply:
    """Narrow tables are text and wide ones a picture. Long ones also come whole, as a file."""
    tables, files = await asyncio.to_thread(_tables, answer.tables)
    lines = [f"**{plain(answer.headline)}**", *tables, *map(plain, answer.notes)]
    footer = " · ".join(filter(None, [footer, "" if answer.final else "Still working…"]))
    return Reply(embed=markup.embed("", lines, sections, footer), files=files)


def _tables(whole: Sequence[Table]) -> tuple[list[str], list[File]]:
    tables = [replace(table, rows=table.rows[: _MOST_ROWS // len(whole)]) for table in whole]
    files, texts = [], list(map(_lines, tables))
    wide = any(len(line) > PHONE_COLUMNS for lines in texts for line in lines)
    if picture := png_tables(tables) if wide else None:
        files.append(File("table.png", picture, ". ".join(map(_spoken, tables))))
    blocks = (
        []
        if picture
        else [markup.code_block(markup.fit(lines, 1500).splitlines()) for lines in texts]
    )
    if tables != list(whole):
        text = "\n\n".join("\n".join(_lines(table)) for table in whole)
        files.append(File("table.txt", text.encode()))
        blocks.append("These are the first rows. The file has them all.")
    return blocks, files


def _lines(table: Table) -> list[str]:
    rows = [[clip(cell, _CELL) for cell in row] for row in (table.columns, *table.rows)]
    forms = [
        f"{'>' if table.is_numeric(place) else '<'}{max(map(len, column))}"
        for place, column in enumerate(zip(*rows, strict=True))
    ]
    return [" ".join(map(format, row, forms)).rstrip() for row in rows]


def _spoken(table: Table) -> str:
    return "; ".join(", ".join(clip(c, _CELL) for c in row) for row in (table.columns, *table.rows))


VOTE = Action("vote")

_BAR = 10


async def lead_problem(problem: Problem, footer: str = "") -> Reply:
    lines = [
        f"You are {problem.leader.label}, against {phrases.result(problem.leaders_view)}, at IMPs.",
        "Nobody sees your choice. You will then see the simulation, and how the club has voted.",
    ]
    cards = [discord.SelectOption(label=card.symbol, value=str(card)) for card in problem.hand]
    return Reply(
        embed=markup.embed("What do you lead?", lines, footer=footer),
        files=[await boards.picture(problem.leaders_view)],
        controls=[VOTE.menu("Choose your lead", cards, problem.key)],
    )


async def vote_result(voted: VoteResult) -> Reply:
    board, voters = voted.problem.board, sum(voted.votes.values())
    votes = [
        f"{card.symbol} {'█' * max(round(_BAR * n / voters), 1):{_BAR}} {n / voters:4.0%}"
        + " you" * (card == voted.choice)
        for card, n in voted.votes.items()
    ]
    hands = [f"{seat} {phrases.hand(hand)}" for seat, hand in board.deal.known.items()]
    played = f"At the table: {phrases.result(board)}. " if board.play else ""
    sections = [
        (f"The club's {count(voters, 'vote')}", [markup.code_block(votes)]),
        ("The real deal", [markup.code_block(hands) + played + boards.replay_link(board, 750)]),
    ]
    footer = "Your first choice is the one that counts. Choose again to see later votes."
    shown = await reply(voted.simulation, footer, sections)
    return replace(shown, text=f"You led the {voted.choice.symbol}.")
