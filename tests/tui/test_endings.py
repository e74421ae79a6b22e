from pathlib import Path

import pytest
from click.testing import CliRunner

from tui.cli.main import kibitz
from tui.sources import SAMPLE


def write(command, name, *words):
    source = [] if command == "deal" else [str(SAMPLE)]
    return CliRunner().invoke(kibitz, [command, *source, "-o", str(name), *words])


@pytest.mark.parametrize(
    ("command", "name", "words", "advice"),
    [
        ("diagram", "x.pdf", [], ".png or .txt"),
        ("diagram", "x.JPG", [], ".png or .txt"),
        ("diagram", "x.pbn", [], ".png or .txt"),
        ("convert", "x.lin", ["--to", "pbn"], ".pbn or .txt"),
        ("convert", "x.xlsx", ["--to", "csv"], ".csv or .txt"),
        ("convert", "x.pbn.gz", ["--to", "pbn"], ".pbn or .txt"),
        ("deal", "x.pbn", ["--json"], ".jsonl or .json"),
    ],
)
def test_a_file_is_never_written_under_another_kinds_ending(tmp_path, command, name, words, advice):
    result = write(command, tmp_path / name, *words)
    assert result.exit_code == 1
    assert f"{name} would not be a {Path(name).suffix.lower()} file" in result.stderr
    assert advice in result.stderr
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["x", "x.txt", "x.out", "x.2026"])
def test_an_ending_that_promises_nothing_else_is_let_be(tmp_path, name):
    assert write("convert", tmp_path / name, "--to", "pbn").exit_code == 0
    assert "[Deal " in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["convert", "--to", "lin"], ["diagram"]])
def test_the_original_is_never_written_over(tmp_path, command):
    original = tmp_path / "hands.txt"
    original.write_bytes(SAMPLE.read_bytes())
    result = CliRunner().invoke(kibitz, [*command, str(original), "-o", str(original)])
    assert "would be lost" in result.stderr
    assert original.read_bytes() == SAMPLE.read_bytes()
