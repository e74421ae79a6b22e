"""The stand-in itself: what a test scripts, and the failures that it can put in the bot's way."""

import asyncio
import json
import os
import sys
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from aiohttp import web

from tests.bots.standin import rules
from tests.bots.standin.gateway import Gateway
from tests.bots.standin.rest import RefusedError, Rest
from tests.bots.standin.world import BOT, Guild, Interaction, snowflake

_PATIENCE = 120  # only a broken test waits this long


@dataclass
class Mishap:
    method: str
    path: str
    outcome: int | str
    after_effect: bool
    times: float
    hits: int = 0


@dataclass
class Bot:
    process: asyncio.subprocess.Process
    log: str = ""

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class StandIn:
    token = "stand-in-token"

    def __init__(self, deadline=3.0):
        """`deadline` is the seconds allowed for acknowledging an interaction."""
        self.deadline, self.gateway = deadline, Gateway(self)
        self.guilds, self.commands, self.interactions, self.uploads = {}, {}, {}, {}
        self.messages, self.faults, self.nonces = [], [], {}
        self._mishaps, self._bot = [], None
        self._change, self._closing = asyncio.Event(), asyncio.Event()
        self._everything = rules.RateLimit(50, 1)
        self._buckets = {"channel": rules.RateLimit(5, 5), "token": rules.RateLimit(5, 2)}

    async def __aenter__(self):
        app, rest = web.Application(client_max_size=32 * 2**20), Rest(self)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/cdn/{upload}", rest.cdn)
        for method, path, handler in [*rest.routes(), ("*", "/{path:.*}", _no_such_route)]:
            app.router.add_route(method, f"/api{path}", partial(self._serve, handler))
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._closing.set()
        await self._runner.cleanup()

    def add_guild(self):
        guild = Guild()
        self.guilds[guild.id] = guild
        return guild

    @asynccontextmanager
    async def bot(self, clubs, *options, token=token):
        """The real process, once it has logged in or ended. It is killed afterwards."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.bots.standin.launch", self.url, "--clubs", clubs),
            *options,
            cwd=Path(__file__).parents[3],
            env=os.environ | {"DISCORD_TOKEN": token},
            stderr=asyncio.subprocess.PIPE,
        )
        bot = self._bot = Bot(process)

        async def read_log():
            async for line in process.stderr:
                bot.log += line.decode(errors="replace")
                self.changed()
            await process.wait()
            self.changed()

        reader, logins = asyncio.create_task(read_log()), self.gateway.logins
        try:
            await self.until(lambda: self.gateway.logins > logins or process.returncode is not None)
            if process.returncode is not None:
                await reader
            yield bot
        finally:
            await bot.kill()
            reader.cancel()

    def fail(self, method, path, outcome, *, after_effect=False, times=1):
        """Meet the next such requests with a status, a "reset" connection or "silence".

        With `after_effect`, a request is carried out first, so that only its answer is lost.
        """
        self._mishaps.append(Mishap(method, path, outcome, after_effect, times))
        return self._mishaps[-1]

    async def command(self, guild, member, name, /, **options):
        """Give a slash command in the general channel. A file is a name and its bytes."""
        root, *sub = name.split()
        declared = self.commands[root]
        if sub:
            [declared] = (each for each in declared["options"] if each["name"] == sub[0])
        types = {option["name"]: option["type"] for option in declared["options"]}
        resolved, given = {"attachments": {}, "roles": {}, "channels": {}}, []
        for option, value in options.items():
            if types[option] == 11:
                value = self._upload(*value, resolved["attachments"])
            elif types[option] in (7, 8):
                kind, payload = {7: ("channels", guild.channel), 8: ("roles", guild.role)}[
                    types[option]
                ]
                entry = {"permissions": str(member.permissions), **payload(value)}
                resolved[kind][str(value)], value = entry, str(value)
            given.append({"name": option, "type": types[option], "value": value})
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        data = {"name": root, "type": 1, "options": given, "resolved": resolved}
        return await self._interact(guild, member, Interaction(guild.general), 2, data)

    async def press(self, guild, member, message, label):
        [button] = (each for each in message.controls if each.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(guild, member, Interaction(message.channel, message), 3, data)

    def posted(self, channel):
        """What everyone in the channel sees."""
        return [m for m in self.messages if m.channel == channel and not (m.private or m.deleted)]

    async def until(self, condition, seconds=_PATIENCE):
        """It is looked at again after every request, and every line that the bot logs."""
        try:
            async with asyncio.timeout(seconds):
                while not condition():
                    self._change.clear()
                    await self._change.wait()
        except TimeoutError:
            raise AssertionError(f"Still waiting. {self.faults}\n{self._bot.log}") from None

    def changed(self):
        self._change.set()

    def _upload(self, name, content, attachments):
        id_ = str(snowflake())
        self.uploads[id_], url = content, f"{self.url}/cdn/{id_}"
        attachments[id_] = {"id": id_, "filename": name, "size": len(content)}
        attachments[id_] |= {"url": url, "proxy_url": url}
        return id_

    async def _interact(self, guild, member, asked, kind, data):
        token = f"token{asked.id}"
        self.interactions[token] = asked
        payload = {
            **{"id": str(asked.id), "application_id": str(BOT), "type": kind, "token": token},
            **{"version": 1, "attachment_size_limit": rules.FILE_BYTES, "data": data},
            **{"guild_id": str(guild.id), "member": member.payload()},
            "channel": guild.channel(asked.channel),
            **({"message": asked.source.payload()} if asked.source else {}),
        }
        await self.gateway.dispatch("INTERACTION_CREATE", payload)
        return asked

    async def _serve(self, handler, request):
        try:
            return await self._answer(handler, request)
        except RefusedError as refusal:
            self.faults.append(str(refusal))
            return _json({"code": refusal.code, "message": str(refusal)}, refusal.status)
        finally:
            self.changed()

    async def _answer(self, handler, request):
        parts, headers, now = request.match_info, {}, time.monotonic()
        if "token" not in parts:  # interactions need no login, and are outside the overall limit
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return _json({"code": 0, "message": "401: Unauthorized"}, 401)
            left, wait = self._everything.take(None, now)
            if left < 0:
                return _too_many(wait, everything=True)
        for part in self._buckets.keys() & parts.keys():
            left, wait = self._buckets[part].take((handler, parts[part]), now)
            if left < 0:
                return _too_many(wait)
            headers = {"X-Ratelimit-Remaining": str(left), "X-Ratelimit-Reset-After": str(wait)}
            headers["X-Ratelimit-Limit"] = str(self._buckets[part].most)
        body, files = await _read(request)
        mishap = self._mishap_for(request)
        if not mishap or mishap.after_effect:
            answer = handler(body, files, **parts)
        if not mishap:
            return _json(answer, 200, headers) if answer is not None else web.Response(status=204)
        self.changed()
        if mishap.outcome == "silence":
            await self._closing.wait()
        elif mishap.outcome == "reset":
            request.transport.abort()
        elif mishap.outcome == 429:
            return _too_many(0.1)
        status = mishap.outcome if isinstance(mishap.outcome, int) else 500
        return _json({"code": 0, "message": "A scripted failure"}, status)

    def _mishap_for(self, request):
        for each in self._mishaps:
            matches = each.method == request.method and fnmatch(request.path, f"/api{each.path}")
            if matches and each.hits < each.times:
                each.hits += 1
                return each
        return None


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else dict(request.query), {}
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    return body, {part.filename: part.file.read() for part in form.values()}


def _json(body, status, headers=None):
    # discord.py wants this content type exactly, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _too_many(wait, *, everything=False):
    return _json({"retry_after": wait, "global": everything}, 429, {"Via": "1.1 stand-in"})


def _no_such_route(*_, path):
    raise RefusedError(404, 0, f"no route /{path}")
