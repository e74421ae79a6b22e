"""Servers, members, messages and interactions, and their payloads."""

import itertools
import time
from dataclasses import dataclass, field

VIEW = 1 << 10
MANAGE = 1 << 5
USUAL = 52224 | 1 << 16 | 1 << 31  # also history and commands
EPHEMERAL = 64

_counter = itertools.count()


def snowflake():
    return int(time.time() * 1000) - 1420070400000 << 22 | next(_counter) % (1 << 22)


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


BOT = snowflake()


@dataclass
class Member:
    id: int
    roles: list[int]
    permissions: int = USUAL

    def payload(self):
        roles, permissions = list(map(str, self.roles)), str(self.permissions)
        return {"user": user(self.id), "roles": roles, "flags": 0, "permissions": permissions}


class Guild:
    """A club's server: a directors' role, a general channel and one for the directors alone."""

    def __init__(self):
        self.id, self.directors, self.general, self.private = (snowflake() for _ in range(4))
        self.members = {BOT: Member(BOT, [])}
        self.manager = self.member(permissions=USUAL | MANAGE)
        self.director = self.member(self.directors)

    def member(self, *roles, permissions=USUAL):
        joined = Member(snowflake(), list(roles), permissions)
        self.members[joined.id] = joined
        return joined

    def role(self, id_):
        permissions = str(USUAL if id_ == self.id else 0)
        return {"id": str(id_), "name": "role", "permissions": permissions, "position": 0}

    def channel(self, id_):
        rights = [(self.id, 0, 0, VIEW), (self.directors, 0, VIEW, 0), (BOT, 1, VIEW, 0)]
        overwrites = [
            {"id": str(target), "type": kind, "allow": str(allow), "deny": str(deny)}
            for target, kind, allow, deny in (rights if id_ == self.private else [])
        ]
        return {
            **{"id": str(id_), "guild_id": str(self.id), "type": 0, "name": "chat", "position": 0},
            "permission_overwrites": overwrites,
        }

    def payload(self):
        return {
            **{"id": str(self.id), "name": "club", "owner_id": str(self.manager.id)},
            "roles": [self.role(self.id), self.role(self.directors)],
            "channels": [self.channel(self.general), self.channel(self.private)],
            "members": [self.members[BOT].payload()],
            "unavailable": False,
        }


@dataclass
class Message:
    channel: int
    private: bool = False
    body: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    pings: list = field(default_factory=list)
    edits: list = field(default_factory=list)
    """The text of each state that it has been in."""
    deleted: bool = False
    id: int = field(default_factory=snowflake)

    @property
    def text(self):
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or []:
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def controls(self):
        return [item for row in self.body.get("components") or [] for item in row["components"]]

    def payload(self):
        return {
            **{"id": str(self.id), "channel_id": str(self.channel), "type": 0, "author": user(BOT)},
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": EPHEMERAL * self.private,
        }


@dataclass
class Interaction:
    channel: int
    source: Message | None = None
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None
    last_word_after: float | None = None
    original: Message | None = None
    followups: list = field(default_factory=list)
    choices: list | None = None

    @property
    def text(self):
        """All that the member can now see of the answer."""
        messages = [self.original, *self.followups]
        return "\n".join(each.text for each in messages if each and not each.deleted)

    @property
    def answered(self):
        interim = ("in the queue", "on its way", "Still working", "No answer.", "stops changing")
        return self.last_word_after is not None and not any(w in self.text for w in interim)
