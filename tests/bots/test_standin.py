"""The stand-in's own checks, which would be worthless if they could not fail."""

import pytest

from tests.bots.standin import rules


def row(*ids):
    return {"components": [{"type": 2, "custom_id": each} for each in ids]}


@pytest.mark.parametrize(
    ("body", "breach"),
    [
        ({}, "the message is empty"),
        ({"content": "x" * 2001}, "content is over 2000 characters"),
        ({"embeds": [{"description": "x" * 3500}] * 2}, "all embeds is over 6000 characters"),
        ({"components": [row(str(n)) for n in range(6)]}, "over 5 rows"),
        ({"components": [row("a", "a")]}, "a custom id is repeated"),
        ({"content": "x", "nonce": "n" * 26}, "nonce is over 25 characters"),
    ],
)
def test_a_message_past_a_limit_is_caught(body, breach):
    assert list(rules.message(body, {})) == [breach]


def test_a_ping_is_caught_unless_mentions_are_switched_off():
    body = {"content": "@everyone <@1> <@&2>"}
    assert rules.pings(body, by_default=["everyone", "users"]) == ["@everyone", 1]
    assert rules.pings({**body, "allowed_mentions": {"parse": []}}, by_default=["users"]) == []


def test_a_rate_limit_refuses_and_then_recovers():
    limit = rules.RateLimit(2, 5)
    assert [limit.take("channel", now)[0] for now in (0, 1, 2, 5)] == [1, 0, -1, 0]
