"""Stand-ins for people's names, for a screen that others can see."""

from __future__ import annotations

import re
import threading
from collections import defaultdict
from dataclasses import replace

from assistant.analysis.events.pairs import ROBOT, folded, identity
from assistant.bridge import Board, Player
from assistant.names import is_robot

_WORD = re.compile(r"[^\W_]+")
_DOUBT = "This record has warnings."


class Aliases:
    """Numbers names as it meets them, so a person keeps one alias for as long as this lives."""

    def __init__(self) -> None:
        self._numbers: dict[str, dict[str, int]] = defaultdict(dict)
        self._numbering = threading.Lock()

    def name(self, name: str) -> str:
        return self._alias("Player", name)

    def board(self, board: Board) -> Board:
        """The same cards and result, without the record's own words wherever a name can be.

        Explanations of calls stay, less any word of a name at the table.
        """
        auction = board.auction
        if auction and auction.alerts:
            seated = {w for each in board.players if each for w in _WORD.findall(folded(each.name))}
            alerts = (replace(a, explanation=_less(a.explanation, seated)) for a in auction.alerts)
            auction = replace(auction, alerts=tuple(alerts))
        return replace(
            board,
            number=board.number if re.fullmatch(r"\d+", board.number or "") else None,
            players=tuple(map(self._player, board.players)),
            auction=auction,
            event=board.event and self._alias("Event", board.event),
            room=board.room if board.room in ("Open", "Closed") else None,
            conventions=(None, None),
            warnings=(_DOUBT,) if board.warnings else (),
        )

    def _alias(self, kind: str, name: str) -> str:
        with self._numbering:
            numbers = self._numbers[kind]
            return f"{kind} {numbers.setdefault(folded(name), len(numbers) + 1)}"

    def _player(self, player: Player | None) -> Player | None:
        # Robots and empty seats are nobody, and an alias would make them somebody.
        if not (player and (key := identity(player))):
            return Player(ROBOT) if is_robot(player) else None
        return Player(self.name(player.name), self._alias("Id", key) if key[0] == "#" else None)


def _less(text: str, words: set[str]) -> str:
    return _WORD.sub(lambda word: "…" if folded(word[0]) in words else word[0], text)
