"""The gateway: identifying, heartbeats, and resuming with whatever was missed."""

from contextlib import suppress

from aiohttp import web

from tests.bots.standin.world import BOT, snowflake, user

_PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


class Gateway:
    def __init__(self, service):
        self._service, self._socket, self._transport = service, None, None
        self._session, self._events = None, []
        self.logins = self.resumes = 0
        self.down = False

    async def handle(self, request):
        if self.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not web.WSMsgType.TEXT:
                break
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6) and data["token"] != self._service.token:
                await socket.close(code=4004)
            elif op == 2 and data["intents"] & _PRIVILEGED:
                await socket.close(code=4014)
            elif op == 6 and data["session_id"] != self._session:
                await socket.send_json({"op": 9, "d": False})
            elif op in (2, 6):
                self._socket, self._transport = socket, request.transport
                await (self._identify() if op == 2 else self._resume(data["seq"]))
                self._service.changed()
        return socket

    async def _identify(self):
        self._session, self._events = str(snowflake()), []
        guilds = self._service.guilds.values()
        ready = {
            "user": user(BOT),
            "session_id": self._session,
            "resume_gateway_url": f"{self._service.url.replace('http', 'ws')}/gateway",
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        await self.dispatch("READY", ready)
        for guild in guilds:
            await self.dispatch("GUILD_CREATE", guild.payload())
        self.logins += 1

    async def _resume(self, seen):
        for event in self._events[seen:]:
            await self._socket.send_json(event)
        await self.dispatch("RESUMED", {})
        self.resumes += 1

    async def dispatch(self, name, data):
        event = {"op": 0, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(event)
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_json(event)

    def drop(self):
        """Cut the connection with no goodbye."""
        self._transport.abort()
        self._socket = None
