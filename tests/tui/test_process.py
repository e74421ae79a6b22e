"""`kibitz` as a real process: what it loads, its pipes, and how it ends."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from select import select
from subprocess import PIPE

import pytest

from tests import seasons
from tests.assistant.solver.test_pool import SLOW
from tests.seasons import DEAL
from tui.sources import SAMPLE

HAND = "AKJ643.92.75.KQ3"
MAIN = "from tui.cli.main import kibitz; kibitz(prog_name='kibitz')"
IMPATIENT = "from tui.cli import commands; commands._GRACE_SECONDS = 0.1;"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals or terminals")


@pytest.fixture(autouse=True)
def as_a_user(tmp_path, monkeypatch):
    """In an empty folder, with a folder of their own for temporary files, and buffered output."""
    for name in ("here", "temp"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def start(*words, before="", **options):
    # A shell's background job, such as these tests may be, passes on an order to ignore Ctrl-C.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    command = [sys.executable, "-P", "-c", heed + before + MAIN, *map(str, words)]
    return subprocess.Popen(command, **{"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **options})


def loaded_by(*words):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    process = start(*words, before=report)
    modules = process.communicate()[1].decode().split()
    assert process.returncode == 0
    return set(modules)


HEAVY = {"asyncio", "discord", "endplay", "jinja2", "numpy", "rich", "sqlite3", "textual"}


def test_help_loads_nothing_of_the_engine():
    assert loaded_by("--help") & {*HEAVY, "assistant.bridge"} == set()


@pytest.mark.parametrize("words", [[HAND], ["♠AKJ643 ♥92 ♦75 ♣KQ3", "--json"]])
def test_counting_a_hand_loads_only_what_it_needs(words):
    unneeded = ("collusion", "engine", "formats.readers", "formats.writers", "results")
    assert loaded_by("points", *words) & {*HEAVY, *(f"assistant.{m}" for m in unneeded)} == set()


def test_advice_on_a_lead_loads_no_other_answer_and_nothing_that_reads_questions():
    loaded = loaded_by("lead", HAND, "--auction", "1NT-3NT", "--seconds", 0, "--layouts", 10)
    unneeded = ["advice.calls", "dealing.parsing", "formats.writers", "formats.typed.lines"]
    unneeded += ["questions.language.lifting", "questions.answering.play.cards", "events.teams"]
    assert "assistant.advice.leads" in loaded
    assert loaded & {"endplay", "jinja2", *(f"assistant.{m}" for m in unneeded)} == set()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_pipes_speak_utf8_whatever_the_code_page(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    shown, errors = start("ask").communicate("♠AKJ643 ♥92 ♦75 ♣KQ3\n".encode())
    assert ("♠ AKJ643" in shown.decode(), errors) == (True, b"")


@posix_only
@pytest.mark.parametrize(("no_color", "is_red"), [("", True), ("1", False)])
def test_no_color_turns_the_red_suits_plain(no_color, is_red):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    with start("boards", DEAL, stdout=theirs, env=environment), os.fdopen(ours, "rb") as terminal:
        os.close(theirs)
        hearts = next(line for line in terminal if "♥".encode() in line)
        assert (b"\x1b[31m" in hearts) == is_red


@pytest.mark.parametrize(
    "words", [["boards"], ["boards", "--json"], ["points"], ["convert", "--to", "pbn"]]
)
def test_a_reader_that_leaves_early_gets_no_complaint(words, tmp_path):
    (tmp_path / "long.pbn").write_bytes((SAMPLE.read_bytes() + b"\n") * 1000)
    with start(*words, tmp_path / "long.pbn") as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
@pytest.mark.parametrize("words", [["--help"], ["points", HAND]])
def test_a_full_disk_gets_one_sentence(words):
    with Path("/dev/full").open("wb") as full:
        errors = start(*words, stdout=full).communicate()[1]
    assert errors == b"The output cannot be used: No space left on device.\n"


def test_it_runs_without_standard_streams():
    process = start("points", HAND, before="import sys; sys.stdin = sys.stdout = None;")
    assert (process.communicate()[1], process.returncode) == (b"", 0)


def test_a_users_own_packages_are_not_taken_for_ours(tmp_path):
    for name in ("assistant", "models"):
        (tmp_path / "here" / f"{name}.py").write_text("raise SystemExit('shadowed')")
    assert b'"par_ns": 1520' in start("solve", DEAL, "--json").communicate()[0]


@posix_only
def test_the_app_in_a_terminal(tmp_path, monkeypatch):
    """Textual starts it in another way than under a pilot, and differently on each Python."""
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    with start(stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        for awaited, key in (
            (b"Exact tricks", b"2"),
            (b"Traveller", b"3"),
            (b"no boards", b"\x11"),
        ):
            drawn = b""
            while awaited not in drawn:
                assert select([ours], [], [], 60)[0] or process.kill(), drawn
                drawn += os.read(ours, 65536)
            os.write(ours, key)
        with suppress(OSError), os.fdopen(ours, "rb") as terminal:  # which is how Linux ends it
            terminal.read()
    assert process.returncode == 0
    assert [*(tmp_path / "here").iterdir(), *(tmp_path / "temp").iterdir()] == []


def stop(process, number, tmp_path):
    """Signal it as a terminal or `kill` would, and see that it leaves no word, child or file."""
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    assert (process.wait(60), process.stderr.read()) == (-number, b"")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert [*(tmp_path / "here").iterdir(), *(tmp_path / "temp").iterdir()] == []


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_a_solve(number, tmp_path):
    with start("solve", DEAL, f"{SLOW}", "--json", process_group=0) as process:
        assert b"1520" in process.stdout.readline()
        stop(process, number, tmp_path)


@posix_only
def test_ctrl_c_while_standard_input_is_held_open(tmp_path):
    with start("convert", "-", "-o", "boards.lin", before=IMPATIENT, process_group=0) as process:
        process.stdin.write(SAMPLE.read_bytes() + b"\n" * 1_000_000)  # more than a pipe holds
        process.stdin.flush()
        stop(process, signal.SIGINT, tmp_path)


@posix_only
def test_ctrl_c_during_an_import(tmp_path):
    with start("import", "-", before=IMPATIENT, process_group=0) as process:
        process.stdin.write(seasons.text(seasons.season()).encode() + b"\n" * 1_000_000)
        process.stdin.flush()
        stop(process, signal.SIGINT, tmp_path)


@posix_only
def test_ctrl_c_between_questions(tmp_path):
    with start("ask", "--json", process_group=0) as process:
        process.stdin.write(f"{DEAL}\ncan north make 4S\n".encode())
        process.stdin.flush()
        assert process.stdout.readline()
        assert b"makes by North" in process.stdout.readline()
        stop(process, signal.SIGINT, tmp_path)
