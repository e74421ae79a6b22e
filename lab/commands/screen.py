"""`kibitz-lab` commands that train the collusion screen and measure it."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.table import Column, Table

from assistant.collusion.reports import Detector
from lab.commands import options
from tui.cli.reporting import progress_bar, show

if TYPE_CHECKING:
    from assistant.collusion.screen import Screen
    from lab.screen.careers import Rates
    from lab.screen.corpus import Corpus
    from lab.screen.scored import Scored
    from lab.screen.trials import Trials

_FOLDER = click.Path(file_okay=False, path_type=Path)
_epochs_option = click.option("--epochs", default=4, show_default=True, type=click.IntRange(1))
_pairs_option = click.option(
    "--pairs", default=1000, show_default=True, type=click.IntRange(1), help="For each trial."
)


@click.command()
@options.archives_argument
@click.option("--output", "-o", required=True, type=_FOLDER, help="The folder for the weights.")
@options.origin_option
@click.option("--only", multiple=True, help="One net, by its file's name: opening-leads.")
@_epochs_option
@options.seed_option
def train_screen(
    archives: tuple[Path, ...],
    output: Path,
    origin: str,
    only: Sequence[str],
    epochs: int,
    seed: int,
) -> None:
    """Train and calibrate the screen's nets on played boards.

    \b
    kibitz-lab train-screen championships/ -o weights/ --origin BBO
    """
    with options.needing_torch():
        from lab.screen.training import train_watcher
    from assistant.collusion.probes import PROBES

    probes = {probe.name: probe for probe in PROBES}
    if not set(only) <= set(probes):
        raise click.BadParameter(f"choose from {', '.join(probes)}.", param_hint="--only")
    batches = _read(archives).batches
    for name in only or probes:
        with progress_bar(name) as advance:
            trained, scores = train_watcher(
                probes[name], batches, epochs=epochs, seed=seed, on_progress=advance
            )
        trained.save(output, {"data": origin, "epochs": epochs, "seed": seed, "scores": scores})
        click.echo(f"{name}: " + ", ".join(f"{key} {value:g}" for key, value in scores.items()))


@click.command()
@options.archives_argument
@click.option("--labelled", type=options.EXISTING, help="Known cheats: two names a line.")
@click.option("--online", type=options.EXISTING, help="Club boards, robots' among them.")
@click.option("--honest", default=50_000, show_default=True, type=click.IntRange(1))
@_pairs_option
@options.weights_option
@click.option("--save-reach", type=_FOLDER, help="Write the power that reports quote here.")
@options.seed_option
def check_screen(
    archives: tuple[Path, ...],
    labelled: Path | None,
    online: Path | None,
    honest: int,
    pairs: int,
    weights: Path | None,
    save_reach: Path | None,
    seed: int,
) -> None:
    """Measure the screen's false alarms and its power on played boards.

    \b
    kibitz-lab check-screen championships/ --labelled sanctioned-pairs.txt
    """
    from lab.screen.corpus import read_pairs
    from lab.screen.trials import CHEATS, DEALT_CAREER, LONG_CAREER, SEASONED, Trials

    known, screen = read_pairs(labelled) if labelled else set(), _screen(weights)
    scored = _scored(archives, screen)
    trials = Trials(scored, pairs, seed)
    for place, standing in trials.labelled(known):
        each = ", ".join(
            f"{name} {found.evidence:z.1f}" for name, found in standing.detectors.items()
        )
        click.echo(
            f"Labelled pair in place {place:,}: {standing.boards:,} boards, {standing.level}, "
            f"evidence {standing.shown_evidence} ({each})"
        )
    spreads = (f"{name} {bias:.3f}" for name, bias in scored.pair_biases(known).items())
    click.echo(f"Spread of unlabelled pairs' own leans: {', '.join(spreads)}")

    alarms = {
        "Real unlabelled pairs with a level": trials.unlabelled(known, 0),
        f"  with {SEASONED} boards or more": trials.unlabelled(known, SEASONED),
        f"Resampled, each with a bias, {LONG_CAREER:,} boards": trials.honest(honest),
        "Only boards that they declared": trials.selected(declaring=True),
        "Only boards that they defended": trials.selected(declaring=False),
        **{f"Decoy: {cheat}": trials.decoy(cheat) for cheat in CHEATS},
    }
    if online:
        club = Trials(_scored([online], screen), pairs, seed)
        alarms["Online pairs with a level"] = club.unlabelled((), 0)
        alarms[f"Online humans dealt into pairs of {DEALT_CAREER}"] = club.dealt_at_random(20)
        robots = club.robots()
        click.echo(
            f"Online robots as one pair: {robots.boards:,} boards, {robots.level}, "
            f"evidence {robots.shown_evidence}"
        )
    show("", _alarms_table(alarms), "", _power_table(trials, save_reach))


@click.command()
@options.archives_argument
@click.option("--boards", default=4000, show_default=True, type=click.IntRange(2))
@options.weights_option
@options.seed_option
def check_baseline(
    archives: tuple[Path, ...], boards: int, weights: Path | None, seed: int
) -> None:
    """Measure the usual yardstick, the share of leads that cost no trick, on planted cheats.

    \b
    kibitz-lab check-baseline championships/
    """
    import numpy as np

    from assistant.collusion.probes import OPENING_LEAD
    from assistant.human.board_arrays import BoardArrays
    from assistant.solver import SolverPool
    from lab.screen.baseline import LONGEST, Baseline
    from lab.screen.corpus import sample_boards
    from lab.screen.trials import CHEATS

    with options.reading_bar() as on_progress:
        tables = BoardArrays.of(sample_boards(archives, boards, seed, on_progress))
    baseline = Baseline(_screen(weights).trained_probes[OPENING_LEAD], tables)

    async def solve() -> None:
        async with SolverPool() as solvers:
            with progress_bar("Solving") as advance:
                await baseline.solve(solvers, advance)

    asyncio.run(solve())
    table, random = (
        _table("Cheat", "Safe, honest", "Safe", "Boards for 80%"),
        np.random.default_rng(seed),
    )
    for cheat in (cheat for cheat in CHEATS if cheat.detector is Detector.LEAD):
        rival = baseline.against(cheat, random)
        shares = (f"{share:.1%}" for share in (rival.honest, rival.cheating))
        table.add_row(str(cheat), *shares, _boards(rival.boards, LONGEST))
    show(table)


@click.command()
@options.archives_argument
@_epochs_option
@_pairs_option
@options.seed_option
def check_bare_leads(archives: tuple[Path, ...], epochs: int, pairs: int, seed: int) -> None:
    """Train a lead detector that sees no auction, and measure its false alarms.

    \b
    kibitz-lab check-bare-leads championships/ --epochs 2
    """
    import numpy as np

    with options.needing_torch():
        from lab.screen.training import train_watcher
    from lab.screen.bare_leads import BareLead, false_alarms

    batches = _read(archives).batches
    with progress_bar("Training") as advance:
        trained, _ = train_watcher(
            BareLead(), batches, epochs=epochs, seed=seed, on_progress=advance
        )
    found = false_alarms(trained, batches, pairs, np.random.default_rng(seed))
    show(_alarms_table({f"Partner has called on {share:.0%}": rates for share, rates in found}))


def _alarms_table(alarms: dict[str, Rates]) -> Table:
    table = _table("Honest, or presumed so", "Pairs", "Watch or above", "Review")
    for trial, rates in alarms.items():
        shares = (f"{n:,} ({n / max(rates.pairs, 1):.3%})" for n in (rates.watch, rates.review))
        table.add_row(trial, f"{rates.pairs:,}", *shares)
    return table


def _power_table(trials: Trials, save_reach: Path | None) -> Table:
    from assistant.collusion import power
    from lab.screen.trials import CHEATS, LATE_CHEAT, LONG_CAREER, MARKS, REACH

    powers = {str(cheat): trials.power(cheat) for cheat in CHEATS}
    powers[f"{LATE_CHEAT}, after 500 honest"] = trials.power(LATE_CHEAT, honest_at_first=500)
    table = _table("Cheat at review, by boards", *(f"{mark:,}" for mark in MARKS), "80% at")
    for cheat, found in powers.items():
        shares = (f"{share:.1%}" for share in found.reviewed)
        table.add_row(cheat, *shares, _boards(found.boards, LONG_CAREER))
    if save_reach:
        needed = {words: powers[str(cheat)].boards for cheat, words in REACH.items()}
        power.save(save_reach, {words: boards for words, boards in needed.items() if boards})
    return table


def _table(first: str, *figures: str) -> Table:
    return Table(first, *(Column(each, justify="right") for each in figures), box=None)


def _boards(needed: int | None, most: int) -> str:
    return f"{needed:,}" if needed else f"over {most:,}"


def _screen(weights: Path | None) -> Screen:
    from assistant.collusion.screen import Screen

    return Screen.load(weights) if weights else Screen.load()


def _read(archives: Sequence[Path]) -> Corpus:
    from lab.screen.corpus import Corpus

    with options.reading_bar() as on_progress:
        return Corpus.read(archives, on_progress)


def _scored(archives: Sequence[Path], screen: Screen) -> Scored:
    from lab.screen.scored import Scored

    corpus = _read(archives)
    with progress_bar("Screening") as advance:
        return Scored(corpus, screen, advance)
