"""A digest laid out for mail, a chat or a browser. In each, a name stays plain text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Mapping

from assistant.club.reports import pages
from assistant.club.results import Digest

# Marks of emphasis, links, tags, entities and mentions.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~@$]|&(?=\S)|:(?=//)|(?<=www)\.")
_LIST_MARK = re.compile(r"^(\d+(?=[.)] )|(?=[-+] ))")


def as_text(digest: Digest) -> str:
    lines = [digest.title]
    for section in digest.sections():
        lines += ["", section.title]
        for line in section.lines:
            lines += textwrap.wrap(line, 78, initial_indent="- ", subsequent_indent="  ")
    return "\n".join(lines) + "\n"


def as_markdown(digest: Digest) -> str:
    lines = [f"# {digest.title}"]
    for section in digest.sections():
        lines += ["", f"## {section.title}", ""]
        lines += [f"- {_escaped(line)}" for line in section.lines]
    return "\n".join(lines) + "\n"


def _escaped(line: str) -> str:
    return _LIST_MARK.sub(r"\1\\", _MARKDOWN.sub(r"\\\g<0>", line))


def as_html(digest: Digest) -> str:
    return pages.render("digest", digest=digest, chart=digest.chart)


LAYOUTS: Mapping[str, Callable[[Digest], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "html": as_html,
}
