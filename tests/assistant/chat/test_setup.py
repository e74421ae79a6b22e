import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from assistant import UnreadableError
from assistant.chat.setup import Period, Schedule, read_time, read_zone


def occasions(schedule, zone, start, number):
    moment = datetime.datetime.fromisoformat(start)
    return [moment := schedule.after(moment, zone) for _ in range(number)]


def in_utc(moments):
    return [f"{moment:%m-%d %H:%M}" for moment in moments]


def daily(hour, minute=0):
    return Schedule(Period.DAILY, datetime.time(hour, minute))


def test_a_weekly_digest_keeps_its_local_hour_when_the_clocks_change():
    mondays = Schedule(Period.WEEKLY, datetime.time(9), 1)
    found = occasions(mondays, "Europe/London", "2026-03-20T00:00Z", 2)
    assert in_utc(found) == ["03-23 09:00", "03-30 08:00"]


def test_a_skipped_time_still_comes_and_a_repeated_one_comes_once():
    spring = occasions(daily(2, 30), "America/New_York", "2026-03-07T00:00Z", 3)
    assert in_utc(spring) == ["03-07 07:30", "03-08 07:30", "03-09 06:30"]
    autumn = occasions(daily(1, 30), "America/New_York", "2026-10-31T00:00Z", 3)
    assert in_utc(autumn) == ["10-31 05:30", "11-01 05:30", "11-02 06:30"]


@pytest.mark.parametrize("zone", ["America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"])
@pytest.mark.parametrize("hour", [0, 2, 23])
def test_a_daily_digest_comes_on_every_day_of_a_year(zone, hour):
    found = occasions(daily(hour, 15), zone, "2026-01-01T00:00Z", 366)
    days = [moment.astimezone(ZoneInfo(zone)).date() for moment in found]
    assert {(later - earlier).days for earlier, later in pairwise(days)} == {1}


def test_a_short_month_uses_its_last_day():
    last = Schedule(Period.MONTHLY, datetime.time(9), 31)
    found = occasions(last, "UTC", "2028-01-31T09:00Z", 3)
    assert in_utc(found) == ["02-29 09:00", "03-31 09:00", "04-30 09:00"]


def test_times_and_zones_as_people_write_them():
    read = [str(read_time(text))[:5] for text in ("9", "21.30", "12 am", "12:05PM", " 7:30 pm")]
    assert read == ["09:00", "21:30", "00:00", "12:05", "19:30"]
    assert read_zone("europe/london") == read_zone("London") == "Europe/London"
    for text in ("24:00", "13 pm", "9:60", "noon", ""):
        with pytest.raises(UnreadableError):
            read_time(text)
