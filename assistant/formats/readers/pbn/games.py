"""Which tags belong to which game, and what each game inherits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assistant.formats import limits
from assistant.formats.readers.pbn.lexer import Fault, Tag, Text

SEAT_TAGS = ("north", "east", "south", "west")
_ONCE_A_GAME = frozenset(["event", "board", "deal", "dealer", "auction", "contract", *SEAT_TAGS])
_OF_THE_BOARD = ("board", "deal", "dealer", "vulnerable", "event", "date", "scoring")
_SECTION_ROW = re.compile(
    r"(?:(?:pass|ap|xx?|[1-7](?:nt?|[shdc])|[shdc](?:10|\w)|=\d+=|\$\d+|[-*+])[!?]*(?:\s+|$))+",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Game:
    """PBN's word for one record."""

    tags: dict[str, Tag] = field(default_factory=dict)
    sections: dict[str, list[str]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    """The auction's, by number."""
    faults: list[str] = field(default_factory=list)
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
        self.notes = other.notes | self.notes
        self.faults += other.faults
        self.size += other.size + 1
        limits.check_record(self.size, self.line if self.tags else 1)

    def ends_with_names(self) -> bool:
        return "auction" in self.tags and next(reversed(self.tags)) in SEAT_TAGS


def games(tokens: Iterable[Tag | Text | Fault]) -> Iterator[Game | Text]:
    """Each game, and any text that is part of none."""
    heritage = _Heritage()
    game = Game()
    for paragraph in _paragraphs(tokens):
        if isinstance(paragraph, Text):
            yield paragraph
        elif paragraph.tags.keys().isdisjoint(game.tags) and not _opens_game(paragraph, game):
            # The standard ends a game at a blank line, but editors and e-mail add their own.
            game.absorb(paragraph)
            if paragraph.tags:
                _doubt_stray_names(game, len(paragraph.tags) < len(game.tags))
        else:
            yield heritage.pass_on(game)
            game = paragraph
    if game.tags:
        yield heritage.pass_on(game)


def _opens_game(paragraph: Game, before: Game) -> bool:
    return "deal" in before.tags and not paragraph.tags.keys().isdisjoint(("event", "board"))


def _doubt_stray_names(game: Game, boundary_is_unclear: bool) -> None:
    if boundary_is_unclear and game.ends_with_names():
        game.faults.append("The names after this board's auction may be the next board's.")


def _paragraphs(tokens: Iterable[Tag | Text | Fault]) -> Iterator[Game | Text]:
    """Runs of tags between blank lines, also cut where a tag shows that a new game has begun."""
    paragraph = Game()
    section: Tag | None = None
    ended = False
    for token in tokens:
        paragraph.size += token != Text(token.line, "")
        limits.check_record(paragraph.size, token.line)
        if isinstance(token, Fault):
            if ended:
                yield paragraph
                paragraph, section, ended = Game(), None, False
            paragraph.faults.append(token.reason)
        elif isinstance(token, Text):
            if not token.text:
                ended = True
            elif section and _continues(section, token.text, after_gap=ended):
                paragraph.sections[section.name].append(token.text)
            else:
                paragraph.size -= 1
                yield token
        elif token.name == "note":
            number, _, note = token.value.partition(":")
            if not (section and section.name == "play" and number.strip() in paragraph.notes):
                paragraph.notes[number.strip()] = note.strip()
        else:
            if ended or (token.name in _ONCE_A_GAME and token.name in paragraph.tags):
                _doubt_stray_names(paragraph, not ended)
                yield paragraph
                paragraph, ended = Game(), False
            paragraph.tags.setdefault(token.name, token)
            has_rows = token.name in ("auction", "play") or token.name.endswith("table")
            section = token if has_rows else None
            if section:
                paragraph.sections[token.name] = []
    yield paragraph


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


class _Heritage:
    """A value of `#` repeats the tag's last, and `##` sets one for every game that follows."""

    def __init__(self) -> None:
        self._latest: dict[str, Tag] = {}
        self._standing: dict[str, Tag] = {}
        self._previous = Game()

    def pass_on(self, game: Game) -> Game:
        own = bool(game.tags.keys() & {"auction", "contract", *SEAT_TAGS})
        for name, tag in game.tags.items():
            if tag.value.startswith("##"):
                game.tags[name] = self._standing[name] = Tag(tag.line, name, tag.value[2:])
            elif tag.value == "#":
                game.tags[name] = self._latest.get(name, Tag(tag.line, name, ""))
        game.tags = self._standing | game.tags
        if own and "deal" not in game.tags and game["board"] in ("", self._previous["board"]):
            # The other room's record of the board before.
            shared = self._previous.tags
            game.tags |= {n: shared[n] for n in _OF_THE_BOARD if n in shared and n not in game.tags}
        self._latest |= game.tags
        limits.check_record(len(self._latest), game.line)
        self._previous = game
        return game
