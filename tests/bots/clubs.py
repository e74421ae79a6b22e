"""A made-up club, and putting a server in a state without waiting for its clock."""

import datetime

from assistant.chat.server import Server
from assistant.chat.setup import Period, Schedule, Setup
from tests import seasons

CHEATS = ("Rook", "Flint")
SEASON = seasons.season(CHEATS)
DAY = datetime.timedelta(days=1)


def file(boards, name="boards.jsonl"):
    return name, seasons.text(boards).encode()


async def owe_a_digest(path, directors, channel, now, administrators=()):
    """As if set up two days ago, for a digest each day that next falls due in twelve hours."""
    daily = Schedule(Period.DAILY, (now + DAY / 2).time().replace(second=0, microsecond=0))
    await Server(path).set_up(
        Setup(
            director_role=directors,
            digest_channel=channel,
            digest=daily,
            administrator_roles=administrators,
        ),
        now - 2 * DAY,
    )
