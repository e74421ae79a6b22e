"""The load benchmark: `python -m tests.bots.load`.

The real bot, with its usual settings, against the stand-in with Discord's real deadline.
"""

import asyncio
import gzip
import random
import statistics
import tempfile
import time
from collections import Counter

import click

from tests import seasons
from tests.bots import clubs
from tests.bots.standin import StandIn

_TOLD_TO_WAIT = ("Please wait until", "very busy")
_FAILED = ("went wrong", "too long", "too busy")
_LONGEST = 900


def _commands(number):
    """One of each, on a deal of their own, so that no answer is remembered."""
    deal = seasons.deal(number)
    hand, cards = str(deal.hands[3]), str(deal)
    return {
        "deal": {"cards": cards},
        "points": {"cards": hand},
        "lead": {"cards": hand, "auction": "1NT P 3NT P P P"},
        "score": {"result": "4S+1"},
        "solve": {"cards": cards},
        "predict": {"cards": cards},
        "ask": {"cards": cards, "question": "can south make 3NT"},
        "odds": {"missing": 5},
        "practice": {"constraints": "north 15-17 balanced"},
        "help": {},
    }


def _season(boards):
    tables = (
        seasons.board(n % 500, f"Finch {n // 500}", f"Wren {n // 500}") for n in range(boards)
    )
    name, content = clubs.file(tables)
    return f"{name}.gz", gzip.compress(content)


def _spread(seconds):
    return f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"


async def _run(servers, commands, seconds, boards):
    script, season = list(map(_commands, range(commands))), _season(boards)
    async with StandIn() as discord:
        guilds, chooser = [discord.add_guild() for _ in range(servers)], random.Random(0)
        first, flooder = guilds[0], guilds[-1].member()
        with tempfile.TemporaryDirectory() as folder:
            async with discord.bot(folder) as bot:
                setup = await discord.command(
                    first, first.manager, "setup", director_role=first.directors
                )
                await discord.until(lambda: setup.answered)
                importing = await discord.command(
                    first, first.director, "director import", file=season
                )
                await discord.until(lambda: "Importing" in importing.text or importing.answered)
                others, flood, start = [], [], time.monotonic()
                for place, choice in enumerate(script):
                    await asyncio.sleep(start + seconds * place / commands - time.monotonic())
                    if chooser.random() < 0.2:
                        name, options = "lead", choice["lead"]
                        flood.append(await discord.command(guilds[-1], flooder, name, **options))
                    else:
                        guild = guilds[place % servers]
                        name, options = chooser.choice(list(choice.items()))
                        others.append(await discord.command(guild, guild.member(), name, **options))
                during = not importing.answered
                asked = [*others, *flood]
                await discord.until(
                    lambda: discord.faults or all(each.answered for each in (*asked, importing)),
                    _LONGEST,
                )
                return _report(discord, others, flood, importing, during, bot.log)


def _report(discord, others, flood, importing, during, log):
    asked = [*others, *flood]
    if discord.faults:
        click.echo(f"Discord's rules were broken: {dict(Counter(discord.faults))}\n{log}")
        return False
    click.echo(f"Acknowledged {len(asked)}: {_spread([e.acknowledged_after for e in asked])}")
    for who, theirs in (("Members with one command", others), ("The member who floods", flood)):
        served = [each for each in theirs if not any(w in each.text for w in _TOLD_TO_WAIT)]
        queued = sum("in the queue" in "".join(each.original.edits) for each in served)
        times = f" ({_spread([each.last_word_after for each in served])})" if served else ""
        click.echo(
            f"{who}: {len(served)} answered{times}, {queued} of them after a notice that they "
            f"were queued; {len(theirs) - len(served)} told to wait and ask again"
        )
    ran = "all through" if during else "through only some of"
    summary = importing.text.splitlines()[0]
    click.echo(
        f"The import ran {ran} the commands, for {importing.last_word_after:.0f} s. {summary}"
    )
    failed = [each for each in asked if each.followups or any(w in each.text for w in _FAILED)]
    click.echo(f"Failed: {len(failed)}" + (f"\n{failed[0].text}\n{log}" if failed else ""))
    return during and not failed


@click.command()
@click.option("--servers", default=20, show_default=True)
@click.option("--commands", default=200, show_default=True, help="A fifth are one member's.")
@click.option("--seconds", default=10.0, show_default=True, help="Within which they are given.")
@click.option("--boards", default=30_000, show_default=True, help="Imported meanwhile.")
def load(**sizes):
    """Measure how the bot answers a burst of commands during an import."""
    raise SystemExit(0 if asyncio.run(_run(**sizes)) else 1)


if __name__ == "__main__":
    load()
