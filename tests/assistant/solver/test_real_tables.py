"""Our tables against those that other programs wrote into real files."""

import asyncio
import re

import pytest

from assistant import Engine
from assistant.bridge import Seat, Strain

DEALS_A_FILE = 2
FILES = (
    "bba-analyser",
    "bbohelper-daylong",
    "bigdeal-deepfinesse",
    "bridgecomposer-club",
    "bridgecomposer-dd",
    "dealconvert-jfr",
    "dealconvert-optimum",
    "realbridge-teams",
)
STRAINS = {str(strain): strain for strain in Strain}


def written_table(game):
    if ability := re.search(r'\[Ability "(.*)"', game):
        return {
            (Seat.parse(seat), STRAINS[strain]): int(digit, 16)
            for seat, digits in re.findall(r"([NESW]):(\w{5})", ability[1])
            for strain, digit in zip(["NT", *"SHDC"], digits, strict=True)
        }
    rows = re.findall(r"^([NESW]) +(NT|[SHDC]) +(\d+)\s*$", game, re.MULTILINE)
    return {(Seat.parse(seat), STRAINS[strain]): int(tricks) for seat, strain, tricks in rows}


@pytest.mark.parametrize("name", FILES)
async def test_tables_agree(real_data, name):
    text = (real_data / "files" / f"{name}.pbn").read_text(encoding="latin-1")
    games = {
        re.search(r'\[Deal "(.*)"', game)[1]: written
        for game in re.split(r"\n\s*\n", text)
        if (written := written_table(game))
    }
    assert games
    async with Engine() as engine:

        async def check(deal):
            [board] = (await engine.read(deal)).boards
            table = (await engine.solve(board)).tricks
            assert {cell: table[cell] for cell in games[deal]} == games[deal], deal

        await asyncio.gather(*map(check, list(games)[:DEALS_A_FILE]))
