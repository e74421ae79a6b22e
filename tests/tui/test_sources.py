import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant import Encoded
from tests.assistant.formats.samples import CASES
from tui.cli.main import kibitz
from tui.sources import source_of


@pytest.mark.parametrize(
    "name",
    ["gone.pbn", "a.tar.bz2", "./a", "/a/b", r"C:\Records", "C:/Records", r".\a", r"\\club\a"],
)
def test_a_missing_file_is_known_by_its_name(name):
    assert source_of(name) == Path(name)


@pytest.mark.parametrize(
    "text", ["AKJ643.92.75.KQ3", "N:/AKJ643/9752/KQ3", "https://example.com/a.lin", "a" * 300]
)
def test_hands_and_links_stay_text(text):
    assert source_of(text) == text


def test_a_seat_is_never_a_drive(monkeypatch):
    monkeypatch.setattr("os.path.exists", lambda _: True)
    assert (source_of("S:"), source_of("D:")) == ("S:", Path("D:"))


@pytest.mark.parametrize("words", [["boards", "--json"], ["ask", "show", "--json"]])
def test_a_command_that_reads_a_file_takes_its_code_page(words):
    polish = str(CASES / "names-cp1250.pbn")
    result = CliRunner().invoke(kibitz, [*words, polish, "--encoding", "cp1250"])
    assert json.dumps("Łukasz Żółć") in result.stdout
    result = CliRunner().invoke(kibitz, [*words, polish, "--encoding", "polish"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "'polish' is not an encoding" in result.stderr


def test_the_app_is_opened_with_a_code_page(monkeypatch):
    opened, polish = [], CASES / "names-cp1250.pbn"
    monkeypatch.setattr("tui.cli.opening._is_terminal", lambda: True)
    monkeypatch.setattr("tui.cli.opening._run_app", lambda source, *_, **__: opened.append(source))
    CliRunner().invoke(kibitz, ["--open", str(polish), "--encoding", "cp1250"])
    assert opened == [Encoded(polish, "cp1250")]


@pytest.mark.parametrize("words", [[], ["boards", str(CASES / "names-cp1250.pbn")]])
def test_a_code_page_in_the_wrong_place_is_never_ignored(words):
    result = CliRunner().invoke(kibitz, ["--encoding", "cp1250", *words])
    assert result.exit_code == 2
    assert "--encoding goes with --open" in result.stderr
