"""Scheduled posts, from falling due to being delivered.

A post is made only when it is about to go out, so that nothing waits here with names in it, and
a late digest covers all the time since the last. Whoever sends one calls `begin_sending` first
and `delivered` afterwards. If a post is `in_doubt`, they must look for it before sending it again.
"""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from typing import Any

from assistant.chat.club_file import KeptInClubFile, moment, seconds
from assistant.chat.setup import PostKind, Setup
from assistant.club.store import chat as store
from assistant.club.store.connection import ClubFile

LOOK_AGAIN_AFTER = datetime.timedelta(minutes=5)
_LONGEST_BACK_OFF = 900  # seconds


@dataclass(frozen=True, slots=True)
class Receipt:
    """What a digest tells of, which the next one need not."""

    token: str
    """For `Club.delivered`."""
    log_entry: int


@dataclass(frozen=True, slots=True)
class Post:
    kind: PostKind
    due: datetime.datetime
    try_at: datetime.datetime
    failures: int
    held: str | None
    """Why it cannot go out until someone mends the server's settings."""
    in_doubt: datetime.datetime | None
    """When a sending began whose end we did not see."""
    receipt: Receipt | None
    """Of that sending."""


class Outbox(KeptInClubFile):
    async def posts(self) -> list[Post]:
        """The next of each kind, due or not."""
        return await self._read(lambda db: list(map(_post, store.posts(db))), [])

    async def begin_sending(self, post: Post, now: datetime.datetime) -> None:
        told = (post.receipt.token, post.receipt.log_entry) if post.receipt else (None, None)
        await self._write(lambda db: store.begin_sending(db, post.kind, seconds(now), *told))

    async def delivered(self, post: Post, at: datetime.datetime) -> None:
        """Schedule the next. Occasions missed before `at` are not made up."""

        def delivered(db: ClubFile) -> None:
            if post.receipt:
                store.mark_reported(db, post.receipt.log_entry)
            store.schedule_post(db, post.kind, _next(db, post, at))

        await self._write(delivered)

    async def failed(self, post: Post, now: datetime.datetime) -> None:
        """Try again soon, and less often as failures mount."""
        until = seconds(now) + min(4**post.failures, _LONGEST_BACK_OFF)
        failures = post.failures + 1
        await self._write(lambda db: store.put_off_post(db, post.kind, until, failures, post.held))

    async def hold(self, post: Post, reason: str, now: datetime.datetime) -> None:
        """The chat service does not tell of every change that would free it, so keep looking."""
        until = seconds(now + LOOK_AGAIN_AFTER)
        await self._write(lambda db: store.put_off_post(db, post.kind, until, 0, reason))


def _next(db: ClubFile, post: Post, after: datetime.datetime) -> int | None:
    choices = store.read_setting(db, "choices")  # gone, if the club has just been erased
    due = Setup.decode(choices).next_post(post.kind, max(after, post.due)) if choices else None
    return seconds(due) if due else None


def _post(row: dict[str, Any]) -> Post:
    return Post(
        PostKind(row["kind"]),
        moment(row["due"]),
        moment(row["try_at"]),
        row["failures"],
        row["held"],
        moment(row["sending_since"]) if row["sending_since"] else None,
        Receipt(row["token"], row["log_entry"]) if row["token"] else None,
    )
