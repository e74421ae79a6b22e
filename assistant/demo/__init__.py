"""A made-up club's season, with one pair who cheat."""

from __future__ import annotations

from assistant.demo.files import Demo

__all__ = ["Demo"]
