"""The screen's trials on a made-up archive, where the right findings are known."""

import json
import re

import numpy as np
import pytest

from assistant import Engine
from assistant.collusion.reports import Detector
from assistant.collusion.scores import (
    LEAN,
    LEAN_SQUARED,
    PAIR_BIAS,
    TURNS,
    UNIT,
    of_detector,
    tallies,
    weigh,
)
from assistant.collusion.screen import Screen
from lab.screen import trials
from lab.screen.corpus import Corpus, Scored, pair_bias
from tests.lab.running import archive_in, lab


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return archive_in(tmp_path_factory.mktemp("archive"))


@pytest.fixture(scope="module")
def scored(archive):
    return Scored(Corpus.read([archive]), Screen.load())


def test_checking_the_screen_finds_the_labelled_pair_and_the_planted_ones(archive, tmp_path):
    (tmp_path / "known.txt").write_text("flint Rook\n")
    files = "--labelled", tmp_path / "known.txt", "--online", archive, "--save-reach", tmp_path
    report = lab("check-screen", archive, *files, "--honest", 50, "--pairs", 20)
    assert "Labelled pair in place 1: 40 boards, review" in report
    assert "robots as one pair: 150 boards" in report
    assert re.search(r"unlabelled pairs with a level +2 +0 \(0.000%\) +0 ", report)
    assert re.search(r"\n lead, always +100.0% ", report)
    assert min(json.loads((tmp_path / "reach.json").read_text()).values()) <= 100


async def test_the_trials_weigh_pairs_as_a_club_does(archive, scored, tmp_path):
    async with Engine() as engine:
        club = engine.club(tmp_path / "club.db")
        await club.import_boards(archive)
        in_club = [each.evidence for each in (await club.suspects()).standings]
    assert sorted(trials.combined(scored.pairs[0]), reverse=True) == pytest.approx(in_club)


def test_simulated_pairs_have_the_bias_that_is_allowed_for():
    random, leads = np.random.default_rng(0), np.zeros((40_000, 15), np.int64)
    lean = random.normal(size=len(leads))
    lean -= lean.mean()
    leads[:, [TURNS, LEAN, LEAN_SQUARED]] = UNIT * np.column_stack([lean**0, lean, lean**2])
    sides = {each: leads * (each is Detector.LEAD) for each in Detector}
    pool = trials.nights(sides, 50_000, random)
    tallies = pool[Detector.LEAD][trials.with_biases(pool, 2000, 100, random)].sum(1)
    assert pair_bias(tallies) == pytest.approx(PAIR_BIAS[Detector.LEAD], abs=0.003)


@pytest.mark.parametrize("detector", Detector)
async def test_a_planted_cheat_hits_more_often_than_its_decoy(archive, tmp_path, detector):
    out, key = tmp_path / "blind.jsonl", tmp_path / "key.json"
    sizes = "--honest", 0, "--cheats", 1, "--decoys", 1, "--boards", 160, "--rate", 1
    lab("plant", archive, "-o", out, "--key", key, "--detector", detector, *sizes)
    assert "Nettle" not in out.read_text()
    async with Engine() as engine:
        contents = await engine.read(out)
    assert not contents.remarks
    found = {}
    for pair in json.loads(key.read_text())["pairs"]:
        boards = [b for b in contents.boards if b.players[0].name == pair["players"][0]]
        pooled = b"".join(north + south for north, _, south, _ in Screen.load().score(boards))
        [found[pair["role"]]] = weigh(detector, of_detector(detector, tallies([pooled])))
    assert found["cheat"].observed > max(0.75 * found["cheat"].decisions, found["decoy"].observed)
