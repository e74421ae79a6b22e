"""The REST routes that the bot uses. Any other is a fault."""

import time

from aiohttp import web

from tests.bots.standin import rules
from tests.bots.standin.world import BOT, EPHEMERAL, Message, user

TOKEN_SECONDS = 900


class RefusedError(Exception):
    def __init__(self, status, code, reason):
        super().__init__(reason)
        self.status, self.code = status, code


def _check(breaches):
    if breaches := list(breaches):
        raise RefusedError(400, 50035, "; ".join(breaches))


class Rest:
    """Each handler takes the request's body, its files and the path's parts, and returns JSON."""

    def __init__(self, service):
        self._service = service

    def routes(self):
        original = "/webhooks/{application}/{token}/messages/@original"
        return [
            ("GET", "/users/@me", lambda *_: user(BOT)),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{application}/commands", self._sync),
            ("GET", "/applications/{application}/guilds/{guild}/commands", lambda *_, **__: []),
            ("GET", "/guilds/{guild}", lambda *_, guild: self._guild(guild).payload()),
            ("GET", "/guilds/{guild}/members/{member}", self._member),
            ("GET", "/channels/{channel}", self._channel),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._send),
            ("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", self._follow_up),
            ("PATCH", original, self._edit),
            ("DELETE", original, self._delete),
        ]

    async def cdn(self, request):
        return web.Response(body=self._service.uploads[request.match_info["upload"]])

    def _application(self, *_):
        return {
            **{"id": str(BOT), "name": "Kibitz", "description": "", "icon": None, "verify_key": ""},
            **{"bot_public": False, "bot_require_code_grant": False, "owner": user(1)},
        }

    def _sync(self, listed, _, application):
        _check(rules.commands(listed))
        self._service.commands = {command["name"]: command for command in listed}
        return [{"description": "", **each, "id": "1", "application_id": BOT} for each in listed]

    def _guild(self, guild):
        return self._service.guilds[int(guild)]

    def _member(self, *_, guild, member):
        return self._guild(guild).members[int(member)].payload()

    def _channel(self, *_, channel):
        [guild] = (
            g for g in self._service.guilds.values() if int(channel) in (g.general, g.private)
        )
        return guild.channel(int(channel))

    def _history(self, query, _, channel):
        later = [m for m in self._service.posted(int(channel)) if m.id > int(query["after"])]
        return [message.payload() for message in reversed(later[: int(query["limit"])])]

    def _send(self, body, files, channel):
        nonces = self._service.nonces
        if not (body.get("enforce_nonce") and body["nonce"] in nonces):
            nonces[body.get("nonce")] = self._new(int(channel), body, files, unasked=True)
        return nonces[body.get("nonce")].payload()

    def _callback(self, body, files, interaction, token):
        asked, data = self._service.interactions[token], body.get("data") or {}
        waited = time.monotonic() - asked.sent_at
        if asked.acknowledged_after is not None:
            raise RefusedError(400, 40060, "acknowledged twice")
        if waited > self._service.deadline:
            raise RefusedError(404, 10062, "acknowledged too late")
        if body["type"] == 4:
            asked.original = self._new(asked.channel, data, files)
            asked.last_word_after = waited
        elif body["type"] == 5:
            asked.original = Message(asked.channel, bool(data.get("flags", 0) & EPHEMERAL))
            self._service.messages.append(asked.original)
        elif body["type"] == 6 and asked.source:
            asked.original = asked.source
        elif body["type"] == 8:
            _check(rules.choices(data["choices"]))
            asked.choices, asked.last_word_after = data["choices"], waited
        else:
            raise RefusedError(400, 50035, f"a callback of type {body['type']}")
        asked.acknowledged_after = waited
        return {"interaction": {"id": interaction}}

    def _follow_up(self, body, files, application, token):
        asked = self._acknowledged(token)
        if not asked.original.body:  # it fills the placeholder, and its own flag is ignored
            return self._edit(body, files, application, token)
        asked.followups.append(self._new(asked.channel, body, files))
        return asked.followups[-1].payload()

    def _edit(self, body, files, application, token):
        message = self._acknowledged(token).original
        if message.deleted:
            raise RefusedError(404, 10008, "an edit of a deleted message")
        kept = files if "attachments" in body else message.files
        return self._write(message, message.body | body, kept, ["users"]).payload()

    def _delete(self, *_, application, token):
        self._acknowledged(token).original.deleted = True

    def _acknowledged(self, token):
        asked = self._service.interactions[token]
        waited = time.monotonic() - asked.sent_at
        if asked.acknowledged_after is None:
            raise RefusedError(404, 10015, "an answer to what was not acknowledged")
        if waited > TOKEN_SECONDS:
            raise RefusedError(401, 50027, "an answer after the token expired")
        asked.last_word_after = waited
        return asked

    def _new(self, channel, body, files, *, unasked=False):
        message = Message(channel, bool(body.get("flags", 0) & EPHEMERAL))
        self._write(message, body, files, ["users", "roles", "everyone"] if unasked else ["users"])
        self._service.messages.append(message)
        return message

    def _write(self, message, body, files, pings_by_default):
        _check(rules.message(body, files))
        message.body, message.files = body, files
        message.pings += rules.pings(body, by_default=pings_by_default)
        message.edits.append(message.text)
        return message
