"""Discord's documented limits. Each function yields the ways in which a body breaks them."""

import re
from collections import defaultdict, deque

FILE_BYTES = 10 * 2**20


def _long(name, text, most):
    if len(str(text or "").encode("utf-16-le")) // 2 > most:
        yield f"{name} is over {most} characters"


def _many(name, items, most):
    if len(items or ()) > most:
        yield f"over {most} {name}"


def message(body, files):
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    if not (body.get("content") or embeds or rows or files):
        yield "the message is empty"
    yield from _long("content", body.get("content"), 2000)
    yield from _long("nonce", body.get("nonce"), 25)
    yield from _many("embeds", embeds, 10)
    yield from _many("files", files, 10)
    if sum(map(len, files.values())) > 25 * 2**20 or any(
        len(f) > FILE_BYTES for f in files.values()
    ):
        yield "the files are too large"
    for attachment in body.get("attachments") or []:
        yield from _long("alt text", attachment.get("description"), 1024)
    texts = [text for embed in embeds for text in _embed_texts(embed)]
    for name, text, most in texts:
        yield from _long(name, text, most)
        if name.startswith("field") and not text.strip():
            yield f"{name} is empty"
    yield from _long("all embeds", "".join(text or "" for _, text, _ in texts), 6000)
    for embed in embeds:
        yield from _many("fields", embed.get("fields"), 25)
        image = embed.get("image", {}).get("url", "")
        if image.startswith("attachment://") and image.removeprefix("attachment://") not in files:
            yield "an embed shows a file that is not attached"
    yield from _components(rows)


def _embed_texts(embed):
    yield "title", embed.get("title"), 256
    yield "author", embed.get("author", {}).get("name"), 256
    yield "description", embed.get("description"), 4096
    yield "footer", embed.get("footer", {}).get("text"), 2048
    for field in embed.get("fields", []):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024


def _components(rows):
    yield from _many("rows", rows, 5)
    items = [item for row in rows for item in row["components"]]
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    if len(set(ids)) < len(ids):
        yield "a custom id is repeated"
    for row in rows:
        has_menu = any(item["type"] != 2 for item in row["components"])
        yield from _many("components in a row", row["components"], 1 if has_menu else 5)
    for item in items:
        for name, most in {"custom_id": 100, "label": 80, "url": 512, "placeholder": 150}.items():
            yield from _long(name, item.get(name), most)
        yield from choices(item.get("options", []))


def choices(entries):
    yield from _many("choices", entries, 25)
    for entry in entries:
        for name in ("name", "label", "value", "description"):
            yield from _long(f"a choice's {name}", entry.get(name), 100)
        if not (entry.get("name") or entry.get("label") or "").strip():
            yield "a choice has no name"


def commands(listed):
    slash = [command for command in listed if command["type"] == 1]
    yield from _many("slash commands", slash, 100)
    yield from _many("menus", [command for command in listed if command["type"] != 1], 15)
    for command in slash:
        yield from _option(command)
        yield from _long(command["name"], _all_text(command), 8000)


def _option(option):
    name, options = option["name"], option.get("options", [])
    if not re.fullmatch(r"[-_a-z0-9]{1,32}", name):
        yield f"{name!r} is no name for a command or option"
    if not 1 <= len(option["description"]) <= 100:
        yield f"the description of {name} is not 1 to 100 characters"
    required = [each.get("required", False) for each in options]
    if required != sorted(required, reverse=True):
        yield f"the required options of {name} are not first"
    yield from _many("options", options, 25)
    yield from choices(option.get("choices", []))
    for each in options:
        yield from _option(each)


def _all_text(option):
    inner = [*option.get("options", []), *option.get("choices", [])]
    own = (str(option.get(key, "")) for key in ("name", "description", "value"))
    return "".join([*own, *map(_all_text, inner)])


def pings(body, *, by_default):
    """Whom a message would notify. Embeds notify nobody."""
    allowed = body.get("allowed_mentions") or {"parse": by_default}
    parsed, content = allowed.get("parse", []), body.get("content") or ""
    found = re.findall("@everyone|@here", content) if "everyone" in parsed else []
    for sign, target in re.findall(r"<@([&!]?)(\d+)>", content):
        kind = "roles" if sign == "&" else "users"
        if kind in parsed or target in map(str, allowed.get(kind, [])):
            found.append(int(target))
    return found


class RateLimit:
    """So many requests in any so many seconds, for each key."""

    def __init__(self, most, seconds):
        self.most, self.seconds, self._times = most, seconds, defaultdict(deque)

    def take(self, key, now):
        """How many are left, which is -1 if this one is refused, and when there will be more."""
        times = self._times[key]
        while times and times[0] <= now - self.seconds:
            times.popleft()
        if len(times) == self.most:
            return -1, times[0] + self.seconds - now
        times.append(now)
        return self.most - len(times), self.seconds
