"""Dates as members type them."""

from __future__ import annotations

import datetime

from bots.failures import RefusalError


def read(text: str | None) -> datetime.date | None:
    """Only year first: 3/4/26 is March in one club and April in another."""
    try:
        return datetime.date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise RefusalError("Write the date as year-month-day, such as 2026-03-17.") from None
