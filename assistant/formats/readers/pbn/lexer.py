"""PBN text as tags, rows of section text and gaps, with the comments taken out."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from assistant.errors import LimitError
from assistant.formats import limits


@dataclass(frozen=True, slots=True)
class Tag:
    line: int
    name: str
    """In lower case."""
    value: str


@dataclass(frozen=True, slots=True)
class Text:
    """What is outside tags and comments. An empty one is a blank line."""

    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Fault:
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class Comment:
    line: int


Token: TypeAlias = Tag | Text | Fault | Comment

_TAG = re.compile(
    r"""\[\s*+(\w++)\s*+(?:
        "((?>\\["\\]|[^\[]|\[(?!\w++\s*+"))*?)"\s*+\]   # standard, or with bare quotes inside
      | "(.*?)"\s*+(?:\]|$)           # ending in a backslash, or without its bracket
      | [“”„']([^\[]*?)[“”'"]\s*+\]   # through a word processor
      | (?<=\s)([^"\[\]\s][^"\[\]]*+)\]
    )""",
    re.VERBOSE,
)
_TEXT = re.compile(r'(?:"[^"]*"|[^\[{;])++')
_ESCAPED = re.compile(r'\\(["\\])')
_TAG_LINE = re.compile(r'\s*+\[\w++ ++"')


def tokens(lines: Iterable[tuple[int, str]]) -> Iterator[Token]:
    source = iter(lines)
    again: deque[tuple[int, str]] = deque()  # lines that turned out not to be in a comment

    def next_line() -> tuple[int, str] | None:
        return again.popleft() if again else next(source, None)

    for number, line in iter(next_line, None):
        if not line.strip():
            yield Text(number, "")
        at = len(line) if line.lstrip().startswith("%") else 0
        while at < len(line):
            if line[at] in ";{":
                yield Comment(number)
            if line[at] == ";":
                break
            if line[at] == "{" and (end := line.find("}", at)) >= 0:
                at = end + 1
            elif line[at] == "{":
                yield from _skip_comment(number, iter(next_line, None), again)
                break
            elif tag := _TAG.match(line, at):
                if tag.end() - at > limits.RECORD_ITEMS:
                    most = f"{limits.RECORD_ITEMS:,} characters"
                    raise LimitError(f"A tag on line {number} is past the limit of {most}.")
                yield Tag(number, tag[1].lower(), _ESCAPED.sub(r"\1", tag[tag.lastindex or 0]))
                at = tag.end()
            elif text := _TEXT.match(line, at):
                if words := text[0].strip():
                    yield Text(number, words)
                at = text.end()
            else:
                yield Fault(number, f"The tag on line {number} cannot be read.")
                break


def _skip_comment(
    opened: int, lines: Iterator[tuple[int, str]], again: deque[tuple[int, str]]
) -> Iterator[Fault | Text]:
    """Pass over a comment of several lines. One that is never closed ends at the next tag."""
    swallowed: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        inside, closed, after = line.partition("}")
        if closed and not (swallowed and "{" in inside):
            if any(text.lstrip().lower().startswith("[deal ") for _, text in swallowed):
                yield Text(opened, "{a board in a comment}")
            if after.strip():
                again.appendleft((number, after))
            return
        if swallowed or _TAG_LINE.match(line):
            swallowed.append((number, line))
            size += len(line) + 1
            if "{" in line or size > limits.MIB:
                break
    again.extendleft(reversed(swallowed))
    yield Fault(opened, f"The comment that opens on line {opened} is never closed.")
