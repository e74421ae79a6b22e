"""The boards that members have shown, kept for buttons and for follow-up questions."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.bridge import Board
from assistant.chat.memory import Memory, seconds
from assistant.club.store.connection import ClubFile
from assistant.club.store.server import saved_boards
from assistant.errors import IncompleteError


@dataclass(frozen=True, slots=True)
class Bookmark:
    """One board's place in a wallet of boards."""

    wallet: str
    place: int = 0


@dataclass(frozen=True, slots=True)
class SavedBoards:
    key: str
    boards: tuple[Board, ...]
    truncated: bool = False
    """Whether these are only the first of a file's boards."""


class BoardKeeper(Memory):
    async def keep(
        self, boards: Sequence[Board], now: datetime.datetime, *, truncated: bool = False
    ) -> SavedBoards:
        key = await self._open(lambda db: saved_boards.keep(db, boards, truncated, seconds(now)))
        return SavedBoards(key, tuple(boards), truncated)

    async def board(self, bookmark: Bookmark) -> tuple[Board, int]:
        """With the number of boards in its wallet. Raises `IncompleteError` once it is gone."""
        found = await self._read(
            lambda db: saved_boards.board(db, bookmark.wallet, bookmark.place), None
        )
        if not found:
            raise IncompleteError("I no longer keep those boards. Give them to me again.")
        return found

    async def turn_to(self, channel: int, bookmark: Bookmark) -> None:
        await self._write(
            lambda db: saved_boards.turn_to(db, channel, bookmark.wallet, bookmark.place)
        )

    async def current(self, channel: int) -> tuple[SavedBoards, int] | None:
        """The channel's boards, and its place among them."""

        def read(db: ClubFile) -> tuple[SavedBoards, int] | None:
            if not (found := saved_boards.current(db, channel)):
                return None
            key, place = found
            wallet = SavedBoards(key, *saved_boards.boards(db, key))
            return (wallet, place) if wallet.boards else None

        return await self._read(read, None)
