"""What a server's manager has chosen: roles, channels, and when posts recur by the club's clock."""

from __future__ import annotations

import calendar
import datetime
import json
import re
import zoneinfo
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from itertools import count

from assistant.errors import UnreadableError
from assistant.formats.remarks import quote

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Period(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"


@dataclass(frozen=True, slots=True)
class Schedule:
    period: Period
    time: datetime.time
    day: int = 1
    """Of the week, where Monday is 1, or of the month. A shorter month uses its last."""

    def after(self, moment: datetime.datetime, zone: str) -> datetime.datetime:
        """The first occasion later than `moment`, in UTC.

        A time that the clocks skip comes as much later as they jump, and one that they repeat
        comes only the first time.
        """
        clock = zoneinfo.ZoneInfo(zone)
        # From yesterday, since a skipped time just before midnight falls on the next day.
        start = moment.astimezone(clock).date()
        days = (start + datetime.timedelta(ahead) for ahead in count(-1))
        occasions = (
            datetime.datetime.combine(day, self.time, clock).astimezone(datetime.UTC)
            for day in filter(self._falls_on, days)
        )
        return next(occasion for occasion in occasions if occasion > moment)

    def _falls_on(self, day: datetime.date) -> bool:
        if self.period is Period.MONTHLY:
            return day.day == min(self.day, calendar.monthrange(day.year, day.month)[1])
        return self.period is Period.DAILY or day.isoweekday() == self.day

    def __str__(self) -> str:
        if self.period is Period.WEEKLY:
            return f"every {WEEKDAYS[self.day - 1]} at {self.time:%H:%M}"
        days = "every day" if self.period is Period.DAILY else f"on day {self.day} of every month"
        return f"{days} at {self.time:%H:%M}"


def read_time(text: str) -> datetime.time:
    """Read "9", "09:30", "21.30" or "9:30 pm"."""
    if found := re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d))? ?([ap]m)?", text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return datetime.time(hour % 12 + 12 * (half == "pm"), minute)
        if not half and hour < 24:
            return datetime.time(hour, minute)
    raise UnreadableError(f"{quote(text)} is not a time of day, such as 09:00 or 7:30 pm.")


def read_day(text: str, period: Period) -> int:
    """Read "Monday" or "mon" for a week, and "1" to "31" for a month."""
    typed = text.strip().title()
    if period is Period.DAILY:
        raise UnreadableError("A daily digest needs no day.")
    if period is Period.MONTHLY:
        if typed in map(str, range(1, 32)):
            return int(typed)
        raise UnreadableError(f"{quote(text)} is not a day of the month, from 1 to 31.")
    for number, weekday in enumerate(WEEKDAYS, start=1):
        if typed in (weekday, weekday[:3]):
            return number
    raise UnreadableError(f"{quote(text)} is not a day of the week, such as Monday.")


@cache
def zones() -> tuple[str, ...]:
    """Every time zone's name. The first call blocks."""
    return tuple(sorted(zoneinfo.available_timezones() - {"localtime", "Factory"}))


def read_zone(text: str) -> str:
    """Read "Europe/London" or "new york", in any letter case."""
    typed = text.strip().lower().replace(" ", "_")
    found = [zone for zone in zones() if zone.lower() == typed]
    if found := found or [zone for zone in zones() if zone.lower().endswith(f"/{typed}")]:
        return found[0]
    raise UnreadableError(f"{quote(text)} is not a time zone, such as Europe/London.")


class PostKind(StrEnum):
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

    def schedule(self, kind: PostKind) -> Schedule | None:
        return self.digest if kind is PostKind.DIGEST else self.problem

    def next_post(self, kind: PostKind, after: datetime.datetime) -> datetime.datetime | None:
        schedule = self.schedule(kind)
        return schedule.after(after, self.zone) if schedule else None

    def encode(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def decode(cls, text: str) -> Setup:
        fields = json.loads(text)
        for kind in PostKind:
            if schedule := fields[kind]:
                time = datetime.time.fromisoformat(schedule["time"])
                fields[kind] = Schedule(Period(schedule["period"]), time, schedule["day"])
        return cls(**fields | {"administrator_roles": tuple(fields["administrator_roles"])})
