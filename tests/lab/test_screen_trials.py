"""The screen's trials on a made-up archive, where the right findings are known."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from assistant import Engine, LimitError
from assistant.bridge import Card, Deal, Player
from assistant.collusion.probes import OPENING_LEAD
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
from assistant.collusion.screen import Screen, TrainedProbe
from lab import scale_benchmark
from lab.screen import careers
from lab.screen.corpus import Corpus
from lab.screen.scored import Scored, pair_bias
from tests import seasons
from tests.lab.test_archive_commands import lab


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    robots = (Player("~~robot"), None) * 2
    played = [replace(seasons.played(n), players=robots) for n in range(150, 300)]
    path = tmp_path_factory.mktemp("archive") / "archive.jsonl"
    path.write_text(seasons.text([*seasons.season(), *map(seasons.board, range(41, 150)), *played]))
    return path


@pytest.fixture(scope="module")
def scored(archive):
    return Scored(Corpus.read([archive], lambda *_: None), Screen.load(), lambda _: None)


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
    assert sorted(careers.combined(scored.pairs[0]), reverse=True) == pytest.approx(in_club)


def test_simulated_pairs_have_the_bias_that_is_allowed_for():
    random, leads = np.random.default_rng(0), np.zeros((40_000, 15), np.int64)
    lean = random.normal(size=len(leads))
    lean -= lean.mean()
    leads[:, [TURNS, LEAN, LEAN_SQUARED]] = UNIT * np.column_stack([lean**0, lean, lean**2])
    sides = {each: leads * (each is Detector.LEAD) for each in Detector}
    pool = careers.nights(sides, 50_000, random)
    tallies = pool[Detector.LEAD][careers.with_biases(pool, 2000, 100, random)].sum(1)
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


def test_the_baseline_counts_leads_that_cost_no_trick(tmp_path):
    # West has five spades to cash, and any other lead lets South run the rest.
    deal = Deal.parse("N:432.AKQ.AKQJ.AKQ 876.5432.543.543 95.JT9.T982.JT92 AKQJT.876.76.876")
    leads = (Card.parse(card) for card in ("SA", "SK", "ST", "H8"))
    boards = [replace(seasons.board(1), deal=deal, play=(card,)) for card in leads]
    (tmp_path / "few.jsonl").write_text(seasons.text(boards))
    report = lab("check-baseline", tmp_path / "few.jsonl", "--boards", 4)
    assert re.search(r"lead, always +75.0% ", report)


def test_a_trained_net_loads_and_is_centred_on_its_field(archive, scored, tmp_path):
    pytest.importorskip("torch")
    only = "--only", "opening-leads", "--epochs", 1
    lab("train-screen", archive, "-o", tmp_path, "--origin", "a test", *only)
    outcomes = TrainedProbe.load(OPENING_LEAD, tmp_path).bets(scored.corpus.batches[0]).outcomes
    assert outcomes.lean.mean() == pytest.approx(0, abs=1e-3)
    assert (outcomes.payouts.mean(0) < 1.001).all()


def test_a_net_that_hears_no_auction_is_tried_on_livelier_pairs(archive):
    pytest.importorskip("torch")
    report = lab("check-bare-leads", archive, "--epochs", 1, "--pairs", 5)
    assert re.search(r"Partner has called on 80% +5 ", report)


async def test_the_scale_benchmark_takes_just_so_many_boards(archive, tmp_path):
    club = Engine().club(tmp_path / "club.db")
    scale_benchmark.import_seconds(club.path, [archive], 30, lambda _: None)
    assert len(await club.boards()) == 30
    assert "The longest partnership's page, 30 boards" in await scale_benchmark.report_seconds(
        club, 1
    )
    with pytest.raises(LimitError, match="hold 339 boards, not 500"):
        scale_benchmark.import_seconds(club.path, [archive], 500, lambda _: None)
