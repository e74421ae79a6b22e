"""The boards that members have shown, kept for buttons and for follow-up questions."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.bridge import Board
from assistant.errors import IncompleteError
from assistant.server.memory import Memory, seconds
from assistant.store.connection import ClubFile
from assistant.store.server import wallets


@dataclass(frozen=True, slots=True)
class Bookmark:
    """One board's place in a wallet of boards."""

    wallet: str
    place: int = 0


@dataclass(frozen=True, slots=True)
class Wallet:
    key: str
    boards: tuple[Board, ...]
    truncated: bool = False
    """Whether these are only the first of a file's boards."""


class Wallets(Memory):
    async def keep(
        self, boards: Sequence[Board], now: datetime.datetime, *, truncated: bool = False
    ) -> Wallet:
        key = await self._open(lambda db: wallets.keep(db, boards, truncated, seconds(now)))
        return Wallet(key, tuple(boards), truncated)

    async def board(self, bookmark: Bookmark) -> tuple[Board, int]:
        """With the number of boards in its wallet. Raises `IncompleteError` once it is gone."""
        found = await self._read(
            lambda db: wallets.board(db, bookmark.wallet, bookmark.place), None
        )
        if not found:
            raise IncompleteError("I no longer keep those boards. Give them to me again.")
        return found

    async def turn_to(self, channel: int, bookmark: Bookmark) -> None:
        await self._write(lambda db: wallets.turn_to(db, channel, bookmark.wallet, bookmark.place))

    async def current(self, channel: int) -> tuple[Wallet, int] | None:
        """The channel's boards, and its place among them."""

        def read(db: ClubFile) -> tuple[Wallet, int] | None:
            if not (found := wallets.current(db, channel)):
                return None
            key, place = found
            wallet = Wallet(key, *wallets.boards(db, key))
            return (wallet, place) if wallet.boards else None

        return await self._read(read, None)
