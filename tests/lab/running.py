"""Running `kibitz-lab` on a made-up archive and on the first of the kept labels."""

from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

from assistant.bridge import Player
from lab.labels import LabelFile
from lab.main import kibitz_lab
from tests import seasons

LABELS = Path(__file__).parents[2] / "labels"


def lab(*words, status=0):
    result = CliRunner().invoke(kibitz_lab, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr if status else result.stdout


def archive_in(folder):
    """A season in which a pair cheats, more honest boards, and 150 that robots played."""
    robots = (Player("~~robot"), None) * 2
    played = [replace(seasons.played(n), players=robots) for n in range(150, 300)]
    path = folder / "archive.jsonl"
    path.write_text(seasons.text([*seasons.season(), *map(seasons.board, range(41, 150)), *played]))
    return path


def labels_in(folder):
    """A hundred deals of each series."""
    for file in map(LabelFile.at, [*LABELS.glob("*.tables"), *LABELS.glob("*.leads*")]):
        (folder / file.path.name).write_bytes(file.path.read_bytes()[: 100 * file.record_bytes])
    return folder
