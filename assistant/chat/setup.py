"""What a server's manager has chosen."""

from __future__ import annotations

import datetime
import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from assistant.chat.schedule import Period, Schedule


class Kind(StrEnum):
    """Of scheduled post."""

    DIGEST = "digest"
    PROBLEM = "problem"


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Roles and channels are Discord's ids.

    It is stored as JSON under these names, so a new field needs a default.
    """

    director_role: int
    conduct_role: int | None = None
    administrator_roles: tuple[int, ...] = ()
    """They see every channel, and the manager was told so."""
    zone: str = "UTC"
    digest_channel: int | None = None
    digest: Schedule | None = None
    problem_channel: int | None = None
    problem: Schedule | None = None
    application: int | None = None
    """The bot that last served this club. No other may take it for abandoned."""

    @property
    def suspicion_role(self) -> int:
        """The one role that may see suspicion."""
        return self.conduct_role or self.director_role

    def schedule(self, kind: Kind) -> Schedule | None:
        return self.digest if kind is Kind.DIGEST else self.problem

    def next_post(self, kind: Kind, after: datetime.datetime) -> datetime.datetime | None:
        schedule = self.schedule(kind)
        return schedule.after(after, self.zone) if schedule else None

    def encode(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def decode(cls, text: str) -> Setup:
        fields = json.loads(text)
        for kind in Kind:
            if schedule := fields[kind]:
                time = datetime.time.fromisoformat(schedule["time"])
                fields[kind] = Schedule(Period(schedule["period"]), time, schedule["day"])
        return cls(**fields | {"administrator_roles": tuple(fields["administrator_roles"])})
