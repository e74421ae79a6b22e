"""PBN's text as games: its tokens, which tags belong to which game, and what each inherits."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from assistant.errors import LimitError
from assistant.formats import limits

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
SEAT_TAGS = ("north", "east", "south", "west")
_OF_THE_BOARD = ("board", "deal", "dealer", "vulnerable", "event", "date", "utcdate", "scoring")
READ_TAGS = frozenset(
    [
        *_OF_THE_BOARD,
        *SEAT_TAGS,
        "eventdate",
        "room",
        "seats",
        "bidsystemns",
        "bidsystemew",
        "auction",
        "unalerted",
        "declarer",
        "contract",
        "play",
        "result",
        "score",
        "adjusted",
        "doubt",
        "scoretable",
        "totalscoretable",
    ]
)
_TELL_GAMES_APART = frozenset(["board", "deal", "room", "table"])
_OF_A_TABLE = frozenset(["auction", "contract", "scoretable"])
_WATCHED = READ_TAGS | _TELL_GAMES_APART | {"scorepercentage"}
_SECTION_ROW = re.compile(
    r"(?:(?:pass|ap|xx?|[1-7](?:nt?|[shdc])|[shdc](?:10|\w)|=\d+=|\$\d+|[-*+])[!?]*(?:\s++|$))++",
    re.IGNORECASE,
)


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


@dataclass(slots=True)
class Game:
    """PBN's word for one record."""

    tags: dict[str, Tag] = field(default_factory=dict)
    sections: dict[str, list[str]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    """The auction's, by number."""
    faults: list[str] = field(default_factory=list)
    has_commentary: bool = False
    size: int = 0

    def __getitem__(self, name: str) -> str:
        """A tag's value; empty if it is missing or unknown."""
        value = self.tags[name].value.strip() if name in self.tags else ""
        return "" if value == "?" else value

    @property
    def line(self) -> int:
        return (self.tags.get("deal") or next(iter(self.tags.values()))).line

    def absorb(self, other: Game) -> None:
        self.tags |= other.tags
        self.sections |= other.sections
        self._take_notes(other)

    def restate(self, other: Game) -> None:
        """Take in tags that this game already has. The fuller stands, and a clash is a fault."""
        for name, tag in other.tags.items():
            rows = other.sections.get(name, [])
            if self.clashes(other, name):
                self.faults.append(f"The {name.title()} tag is given twice, and differently.")
            elif name.endswith("table") and rows != self.sections.get(name, rows):
                self.sections[name] += rows
            elif not self[name] or len(self._words(name)) < len(other._words(name)):
                self.tags[name] = tag
                if name in other.sections:
                    self.sections[name] = rows
        self._take_notes(other)

    def clashes(self, other: Game, name: str) -> bool:
        if name not in _WATCHED:
            return False
        values = {self[name].casefold(), other[name].casefold()} - {"", "#"}
        if name == "room":  # one program writes its Scoring tag as a second Room
            values &= {"open", "closed"}
        words = zip(self._words(name), other._words(name), strict=False)
        return len(values) > 1 or any(ours != theirs for ours, theirs in words)

    def _words(self, name: str) -> list[str]:
        """The calls or cards of a section, as far as they go."""
        rows = self.sections.get(name, []) if name in ("auction", "play") else []
        return " ".join(rows).upper().rstrip("-* ").split()

    def _take_notes(self, other: Game) -> None:
        for number, note in other.notes.items():
            self.notes.setdefault(number, note)
        self.faults += other.faults
        self.has_commentary |= other.has_commentary
        self.size += other.size + 1
        limits.check_record(self.size, self.line if self.tags else 1)

    def drop_false_start(self, following: Game) -> None:
        """Forget a last tag that has no rows, if what follows begins with it again."""
        last, first = next(reversed(self.tags), ""), next(iter(following.tags), "")
        if last == first and len(self.tags) > 1 and self.sections.get(last) == []:
            del self.tags[last], self.sections[last]

    def ends_with_names(self) -> bool:
        return "auction" in self.tags and next(reversed(self.tags)) in SEAT_TAGS


def games(tokens: Iterable[Token]) -> Iterator[Game | Text]:
    """Each game, and any text that is part of none."""
    inheritance = _Inheritance()
    game = Game()
    for paragraph in _paragraphs(tokens):
        if isinstance(paragraph, Text):
            yield paragraph
            continue
        game.drop_false_start(paragraph)
        if paragraph.tags.keys().isdisjoint(game.tags) and not _opens_game(paragraph, game):
            # The standard ends a game at a blank line, but editors and e-mail add their own.
            game.absorb(paragraph)
            if paragraph.tags:
                _doubt_stray_names(game, len(paragraph.tags) < len(game.tags))
        else:
            yield inheritance.pass_on(game)
            game = paragraph
    if game.tags:
        yield inheritance.pass_on(game)


def _opens_game(paragraph: Game, before: Game) -> bool:
    return "deal" in before.tags and not paragraph.tags.keys().isdisjoint(("event", "board"))


def _doubt_stray_names(game: Game, boundary_is_unclear: bool) -> None:
    if boundary_is_unclear and game.ends_with_names():
        game.faults.append("The names after this board's auction may be the next board's.")


def _paragraphs(tokens: Iterable[Token]) -> Iterator[Game | Text]:
    """Runs of tags between blank lines, also cut where a tag shows that a new game has begun."""
    paragraph = Game()
    repeats: Game | None = None  # a run of tags that it already has, not yet judged
    section: Tag | None = None
    ended = False
    for token in tokens:
        if repeats and (ended or _ends_run(token, repeats, paragraph)) and _is_heading(token):
            paragraph = yield from _settle(paragraph, repeats)
            repeats = None
        game = repeats or paragraph
        if isinstance(token, Comment):
            game.has_commentary = True
            continue
        game.size += token != Text(token.line, "")
        limits.check_record(game.size, token.line)
        if isinstance(token, Fault):
            if ended:
                yield paragraph
                game = paragraph = Game()
                section, ended = None, False
            game.faults.append(token.reason)
        elif isinstance(token, Text):
            if not token.text:
                ended = True
            elif section and _continues(section, token.text, after_gap=ended):
                game.sections[section.name].append(token.text)
            else:
                game.size -= 1
                yield token
        elif token.name == "note":
            number, _, note = token.value.partition(":")
            if not (section and section.name == "play" and number.strip() in game.notes):
                game.notes[number.strip()] = note.strip()
            game.has_commentary |= bool(section and section.name == "play")
        else:
            if ended:
                yield paragraph
                game = paragraph = Game()
                ended = False
            elif not repeats and token.name in _WATCHED and token.name in paragraph.tags:
                game = repeats = Game()
            game.tags.setdefault(token.name, token)
            has_rows = token.name in ("auction", "play") or token.name.endswith("table")
            section = token if has_rows and token.name != "table" else None
            if section:
                game.sections[token.name] = []
    yield (yield from _settle(paragraph, repeats)) if repeats else paragraph


def _is_heading(token: Token) -> bool:
    return isinstance(token, Fault) or (isinstance(token, Tag) and token.name != "note")


def _ends_run(token: Token, repeats: Game, game: Game) -> bool:
    """A tag that is new to the game shows that it goes on, unless another seems to be opening."""
    if not isinstance(token, Tag) or token.name not in _WATCHED:
        return False
    if token.name in repeats.tags:
        is_stutter = next(reversed(repeats.tags)) == token.name
        is_same = repeats.tags[token.name].value == token.value
        return not (is_stutter and is_same and not repeats.sections.get(token.name))
    last = next(reversed(game.tags))
    if repeats.tags.keys() == {last} and not game.clashes(repeats, last):
        return True
    return token.name not in game.tags and not ("event" in repeats.tags and "deal" in game.tags)


def _settle(game: Game, repeats: Game) -> Generator[Game, None, Game]:
    """Yield the game if the repeated tags begin another, and return the one that goes on."""
    clashes = {name for name in repeats.tags if game.clashes(repeats, name)}
    is_whole = repeats.tags.keys() >= {"board", "deal"} and game.tags.keys() & _OF_A_TABLE
    is_a_game = "deal" in game.tags or game.tags.keys() & _OF_A_TABLE
    if len(clashes) > 1 or is_whole or (is_a_game and clashes & _TELL_GAMES_APART):
        _doubt_stray_names(game, True)
        yield game
        return repeats
    game.restate(repeats)
    return game


def _continues(section: Tag, text: str, *, after_gap: bool) -> bool:
    if text.startswith("{"):
        return False
    if not after_gap:
        return True
    if section.name in ("auction", "play"):
        return bool(_SECTION_ROW.fullmatch(text))
    return len(cells_of(text)) == len(section.value.split(";"))


def cells_of(row: str) -> list[str]:
    """A table's row. A quoted cell may hold spaces."""
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', row)]


class _Inheritance:
    """A value of `#` repeats the tag's last, and `##` sets one for every game that follows."""

    def __init__(self) -> None:
        self._latest: dict[str, Tag] = {}
        self._standing: dict[str, Tag] = {}
        self._previous = Game()

    def pass_on(self, game: Game) -> Game:
        own = bool(game.tags.keys() & {"auction", "contract", *SEAT_TAGS})
        for name, tag in game.tags.items():
            if name not in READ_TAGS:
                continue
            if tag.value.startswith("##"):
                game.tags[name] = self._standing[name] = Tag(tag.line, name, tag.value[2:])
            elif tag.value == "#":
                game.tags[name] = self._latest.get(name, Tag(tag.line, name, ""))
        game.tags = self._standing | game.tags
        if own and "deal" not in game.tags and game["board"] in ("", self._previous["board"]):
            # The other room's record of the board before.
            shared = self._previous.tags
            game.tags |= {n: shared[n] for n in _OF_THE_BOARD if n in shared and n not in game.tags}
        self._latest |= {name: tag for name, tag in game.tags.items() if name in READ_TAGS}
        self._previous = game
        return game
