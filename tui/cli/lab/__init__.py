"""The `kibitz-lab` command."""

import click

from tui.cli.commands import Commands, Contents

CONTENTS: Contents = {
    "Making data": {
        "labels": ("lab.tricks:labels", "Solve random deals, for the trick predictor."),
        "label-plays": ("lab.tricks:label_plays", "Solve every card of real plays."),
        "plant": ("lab.planting:plant", "Make records in which some pairs cheat."),
    },
    "Training": {
        "train-tricks": ("lab.tricks:train_tricks", "Train the trick predictor."),
        "train-inference": ("lab.auctions:train_inference", "Train the net that hears auctions."),
        "train-screen": ("lab.screen:train_screen", "Train and calibrate the screen."),
        "paper": ("lab.paper:paper", "Rerun the Elman paper's experiment."),
    },
    "How right it is": {
        "rank-measures": ("lab.measures:rank_measures", "Point counts, against tricks."),
        "check-inference": ("lab.auctions:check_inference", "Ranges inferred from auctions."),
        "check-advice": ("lab.advice:check_advice", "Advised leads, against those made."),
        "check-published": ("lab.advice:check_published", "Simulations, against published ones."),
        "check-screen": ("lab.screen:check_screen", "The screen's false alarms and power."),
        "check-picks": ("lab.clubs:check_picks", "That picked boards flag nobody."),
        "check-baseline": ("lab.screen:check_baseline", "The usual yardstick of safe leads."),
        "check-bare-leads": ("lab.screen:check_bare_leads", "A detector that sees no auction."),
        "check-deep-look": ("lab.deep_look:check_deep_look", "Signals, against those expected."),
    },
    "How fast it is": {
        "bench-tricks": ("lab.tricks:bench_tricks", "The trick predictor, and its accuracy."),
        "bench-analysis": ("lab.advice:bench_analysis", "Lead advice and exact tables."),
        "bench-readers": ("lab.readers:bench_readers", "Reading LIN."),
        "bench-scale": ("lab.clubs:bench_scale", "A large club's import and reports."),
        "bench-busy": ("lab.busy:bench_busy", "Processor time, when every core is busy."),
        "bench-app": ("lab.app:bench_app", "The app's start, and its answers to keys."),
    },
    "For the manual": {
        "screenshot": ("lab.app:screenshot", "Draw the picture of the app."),
    },
}


@click.group(cls=Commands, contents=CONTENTS)
@click.version_option(package_name="kibitz")
def kibitz_lab() -> None:
    """Make data sets, train the nets and measure Kibitz.

    ARCHIVES are files or folders of played boards. LABELS is a folder of solved deals, such as
    labels/ in the source. Each command has its own --help.

    \b
    kibitz-lab bench-tricks labels/
    kibitz-lab check-screen championships/
    """
