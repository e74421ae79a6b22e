"""One made-up deal in several notations, and short ways to read."""

from pathlib import Path

from assistant.bridge import Board, Deal
from assistant.formats import Upload, read

CASES = Path(__file__).with_name("cases")
NORTH, EAST, SOUTH, WEST = (
    "AKJ643.92.75.KQ3",
    "Q5.KQJ7.KT92.T84",
    "T97.A63.AQ4.AJ62",
    "82.T854.J863.975",
)
DEAL = Deal.parse(f"N:{NORTH} {EAST} {SOUTH} {WEST}")
MD = "md|3S79TH36AD4QAC26JA,S28H458TD368JC579,S346JKAH29D57C3QK,|"
FOUR_SPADES = "mb|1S|mb|p|mb|4S|mb|p|mb|p|mb|p|"


def everything(*sources):
    return list(read([Upload("file", s) if isinstance(s, bytes) else s for s in sources]))


def boards(*sources):
    """The boards of sources about which there is nothing to remark, but for a code page."""
    found = [
        each for each in everything(*sources) if "is not Unicode" not in getattr(each, "reason", "")
    ]
    assert [str(remark) for remark in found if not isinstance(remark, Board)] == []
    return found


def board(source):
    (only,) = boards(source)
    return only


def complaint(source):
    (only,) = everything(source)
    assert not isinstance(only, Board)
    return str(only)


def names(board):
    """North, East, South, West."""
    return [player and player.name for player in board.players]


def result(board):
    return f"{board.contract} {board.declarer} {board.tricks} {board.score_ns}"


def words(values):
    return " ".join(map(str, values))
