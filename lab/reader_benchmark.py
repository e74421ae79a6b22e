"""How fast LIN is read: Kibitz against endplay, on the same boards in the same run."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from assistant import formats
from assistant.bridge import Board
from assistant.errors import UnreadableError

_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class ReaderSpeeds:
    """Boards a second of processor time. Only Kibitz also checks the auction and the play."""

    boards: int
    kibitz: float
    endplay: float

    @property
    def ratio(self) -> float:
        return self.kibitz / self.endplay


def compare_readers(source: Path, most: int) -> ReaderSpeeds:
    """Time both on up to `most` boards of `source`. Raises `UnreadableError` if it has none.

    The boards are first written as one line of LIN each, which is the only kind that endplay
    reads, and any that it still refuses are left out for both.
    """
    from lab.peers import count_boards

    boards = (found for found in formats.read([source]) if isinstance(found, Board))
    lines = [line for line in formats.write(islice(boards, most), "lin") if count_boards(line) == 1]
    if not lines:
        raise UnreadableError(f"{source} has no board that both readers accept.")
    upload = formats.Upload("benchmark.lin", "".join(lines).encode())

    def ours() -> int:
        return sum(isinstance(found, Board) for found in formats.read([upload]))

    def theirs() -> int:
        return sum(map(count_boards, lines))

    # In turns, so that a busy spell on the machine slows both.
    rounds = [(_speed(ours), _speed(theirs)) for _ in range(_ROUNDS)]
    kibitz, endplay = map(max, zip(*rounds, strict=True))
    return ReaderSpeeds(len(lines), kibitz, endplay)


def _speed(read: Callable[[], int]) -> float:
    start = time.process_time()
    boards = read()
    return boards / max(time.process_time() - start, 1e-6)  # Windows' clock is coarse
