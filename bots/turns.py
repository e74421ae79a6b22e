"""Sharing the machine, so that no member can starve the others."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from bots.failures import RefusalError

AT_ONCE = 4
MOST_FROM_A_MEMBER = 4
MOST_IN_A_LANE = 200


@dataclass
class _Member:
    requests: int = 0
    one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)


class Lane:
    """First come, first served, but a member joins the line only when their last has been."""

    def __init__(self) -> None:
        self._members: dict[int, _Member] = {}
        self._places = asyncio.Semaphore(AT_ONCE)

    @contextmanager
    def ticket(self, member: int) -> Iterator[None]:
        """Leave to wait for a turn. It never waits itself, but may refuse."""
        if sum(each.requests for each in self._members.values()) >= MOST_IN_A_LANE:
            raise RefusalError("I am very busy just now. Please wait a minute and ask again.")
        theirs = self._members.setdefault(member, _Member())
        if theirs.requests >= MOST_FROM_A_MEMBER:
            raise RefusalError("Please wait until I have answered your other questions.")
        theirs.requests += 1
        try:
            yield
        finally:
            theirs.requests -= 1
            if not theirs.requests:
                del self._members[member]

    @asynccontextmanager
    async def turn(self, member: int) -> AsyncIterator[None]:
        """For the holder of a ticket."""
        async with self._members[member].one_at_a_time, self._places:
            yield
