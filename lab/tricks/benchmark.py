"""The trick predictor as users get it: whole commands, with their start, against endplay."""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click
import numpy as np
from numpy.typing import NDArray

from assistant.advice import leads
from assistant.bridge import SEATS, STRAINS, Contract, Deal, Seat, Strain
from assistant.dealing.layouts import deal_of
from assistant.errors import SolverError
from assistant.formats import read_auction
from assistant.human.knowledge import PlayerKnowledge
from lab import options
from lab.labels import LabelFile, deals_of, seeded_cards
from lab.running import Run, run_kibitz
from lab.tricks import scores
from models.tricks.net import load_trick_net
from tui.cli.arguments import json_option
from tui.cli.reporting import emit, show

_RACED_AT_ONCE = 40  # the most tables that DDS takes in one call, and so its best case
_MOST_BOARDS = 200  # likewise
_ROUNDS = 3
_LEADER, _AUCTION = "AJT32.JT832.32.2", "1NT P 3NT P P P"
_LABELS = {
    "deals": ("Unseen deals", ",d"),
    "deals_with_leads": ("Unseen deals with every lead valued", ",d"),
    **scores.LABELS,
    **{f"exact_in_endings_of_{n}": (f"Exact, in endings of {n}", ".1%") for n in range(1, 13)},
    "endplay_tables_per_second": ("Tables a second, endplay", ".2f"),
    "predict_tables_per_second": ("Tables a second, kibitz predict", ",.0f"),
    "predict_times_faster": ("  times endplay's speed", ",.0f"),
    "predict_megabytes": ("  peak memory, MB", ",.0f"),
    "predict_megabytes_at_ten_times": ("  with ten times as many deals", ",.0f"),
    "solve_times_faster": ("kibitz solve, times endplay's speed", ".2f"),
    "endplay_lead_seconds": ("Seconds for endplay to solve a lead's layouts", ".1f"),
    "lead_seconds": ("Seconds for kibitz lead --seconds 0", ".2f"),
    "lead_times_faster": ("  times endplay's speed", ".0f"),
    "warm_lead_seconds": ("Seconds for that answer in a running program", ".2f"),
    "warm_lead_times_faster": ("  times endplay's speed", ".0f"),
}


@click.command()
@options.labels
@options.number("--timed", 200, "How many of the deals the solver is timed on.")
@options.number("--layouts", leads.LAYOUTS, "For the lead.", least=10)
@json_option
def bench_tricks(labels: Path, timed: int, layouts: int, as_json: bool) -> None:
    """Measure kibitz predict, solve and lead on the test deals, and race them against endplay.

    Times are by the clock, on all cores. Kibitz's include its start, and endplay's do not.

    \b
    kibitz-lab bench-tricks labels/
    """
    tables, valued = scores.held_out(labels, "test")
    results = {"deals": tables.count, "deals_with_leads": valued.count}
    # The command prints no odds, and values no lead with all four hands on view.
    found = results | scores.net_scores(load_trick_net(), tables, valued)
    with tempfile.TemporaryDirectory() as folder:
        found |= _endings(labels, Path(folder)) | _race_tables(tables, timed, Path(folder))
    found |= _race_lead(layouts)
    if as_json:
        emit(found)
    else:
        show(options.listed("On the test deals", found, _LABELS))


def _written(deals: Sequence[Deal], path: Path) -> Path:
    boards = (f'[Board "{n}"]\n[Deal "{deal}"]\n\n' for n, deal in enumerate(deals, 1))
    path.write_text("".join(boards), encoding="utf-8")
    return path


def _tables(run: Run) -> NDArray[np.int_]:
    """[deal, strain, declarer]"""
    tables = (json.loads(line)["tricks"] for line in run.output.splitlines())
    return np.array([[[t[str(seat)][str(s)] for seat in SEATS] for s in STRAINS] for t in tables])


def _endings(labels: Path, folder: Path) -> dict[str, float]:
    found = {}
    for file in sorted(map(LabelFile.at, labels.glob("test.leads*")), key=lambda each: each.size):
        if file.size < 13:
            cards, tricks = file.read()
            run = run_kibitz("predict", _written(deals_of(cards), folder / "endings.pbn"), "--json")
            rows = np.arange(len(cards))
            is_exact = _tables(run)[rows, rows % 5] == np.roll(tricks.min(axis=2), -1, axis=1)
            found[f"exact_in_endings_of_{file.size}"] = float(is_exact.mean())
    return found


def _race_tables(tables: LabelFile, timed: int, folder: Path) -> dict[str, float]:
    from assistant.solver.dds import solve_tables  # endplay takes seconds to load

    cards, truth = tables.read()
    deals, timed = deals_of(cards), min(timed, len(cards))
    every, some = _written(deals, folder / "all.pbn"), _written(deals[:timed], folder / "some.pbn")
    endplay, predictions = 0.0, []
    # In turns, so that a busy moment of the machine hits both sides.
    firsts = range(0, timed, _RACED_AT_ONCE)
    for first in options.tracked("Timing", firsts):
        if first == firsts[len(firsts) // 2]:
            solved = run_kibitz("solve", some, "--json")
        start = time.perf_counter()
        solve_tables(deals[first:timed][:_RACED_AT_ONCE])
        endplay += time.perf_counter() - start
        predictions.append(run_kibitz("predict", every, "--json"))
    if (_tables(solved) != truth[:timed]).any():
        raise SolverError("kibitz solve disagrees with the labels.")
    more = _written(deals_of(seeded_cards("memory", range(10 * len(deals)))), folder / "more.pbn")
    speed = len(deals) / median(run.seconds for run in predictions)
    return scores.miss_scores(_tables(predictions[0]) - truth) | {
        "endplay_tables_per_second": timed / endplay,
        "predict_tables_per_second": speed,
        "predict_times_faster": speed * endplay / timed,
        "predict_megabytes": predictions[0].megabytes,
        "predict_megabytes_at_ten_times": run_kibitz("predict", more, "--json").megabytes,
        "solve_times_faster": endplay / solved.seconds,
    }


def _race_lead(layouts: int) -> dict[str, float]:
    """Dealing, valuing and ranking, against only solving the same layouts."""
    from endplay import dds, types

    knowledge = PlayerKnowledge(
        Deal.parse(f"W:{_LEADER} - - -"), read_auction(_AUCTION, Seat.SOUTH)
    )
    command = "lead", _LEADER, "--auction", _AUCTION, "--layouts", layouts, "--seconds", 0
    endplay, cold, warm = 0.0, [], []
    for _ in range(_ROUNDS):
        start = time.perf_counter()
        problem = leads.LeadProblem(knowledge, Contract(3, Strain.NOTRUMP), Seat.SOUTH)
        simulation = leads.simulate(problem, layouts, seed=0)
        leads.options(problem, simulation)
        warm.append(time.perf_counter() - start)

    west, notrump = types.Player.west, types.Denom.nt
    deals = [types.Deal(str(deal_of(layout)), west, notrump) for layout in simulation.layouts]
    for first in range(0, len(deals), _MOST_BOARDS):  # in turns, as above
        start = time.perf_counter()
        dds.solve_all_boards(deals[first : first + _MOST_BOARDS])
        endplay += time.perf_counter() - start
        cold.append(run_kibitz(*command).seconds)
    return {
        "endplay_lead_seconds": endplay,
        "lead_seconds": median(cold),
        "lead_times_faster": endplay / median(cold),
        "warm_lead_seconds": median(warm),
        "warm_lead_times_faster": endplay / median(warm),
    }
