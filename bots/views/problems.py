"""A lead problem, and what a member sees after choosing."""

from __future__ import annotations

from dataclasses import replace

import discord

from assistant.chat import Problem, Reveal
from assistant.display import count, phrases
from bots import markup
from bots.controls import Action
from bots.replies import Reply
from bots.views import answers, boards

VOTE = Action("vote")

_BAR = 10


async def question(problem: Problem, footer: str = "") -> Reply:
    lines = [
        f"You are {problem.leader.label}, against {phrases.result(problem.puzzle)}, at IMPs.",
        "Nobody sees your choice. You will then see the simulation, and how the club has voted.",
    ]
    cards = [discord.SelectOption(label=card.symbol, value=str(card)) for card in problem.hand]
    return Reply(
        embed=markup.embed("What do you lead?", lines, footer=footer),
        files=[await boards.picture(problem.puzzle)],
        controls=[VOTE.menu("Choose your lead", cards, problem.key)],
    )


async def answer(reveal: Reveal) -> Reply:
    board, voters = reveal.problem.board, sum(reveal.votes.values())
    votes = [
        f"{card.symbol} {'█' * max(round(_BAR * n / voters), 1):{_BAR}} {n / voters:4.0%}"
        + " you" * (card == reveal.choice)
        for card, n in reveal.votes.items()
    ]
    hands = [f"{seat} {phrases.hand(hand)}" for seat, hand in board.deal.known.items()]
    played = f"At the table: {phrases.result(board)}. " if board.play else ""
    sections = [
        (f"The club's {count(voters, 'vote')}", [markup.code_block(votes)]),
        ("The real deal", [markup.code_block(hands) + played + boards.replay_link(board, 750)]),
    ]
    footer = "Your first choice is the one that counts. Choose again to see later votes."
    reply = await answers.reply(reveal.simulation, footer, sections)
    return replace(reply, text=f"You led the {reveal.choice.symbol}.")
