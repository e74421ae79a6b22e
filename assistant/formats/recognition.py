"""Which reader a document needs. Content decides, because names and extensions often lie."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias

from assistant.formats.hand_records import Found
from assistant.formats.intake.document import Document
from assistant.formats.typed.reader import read as read_typed

Reader: TypeAlias = Callable[[Document], Iterator[Found]]

# No format's sign is made of these alone, short of a dealing machine's 78 digits.
_ONLY_CARDS = re.compile(r"[AKQJTXSHDCakqjtxshdc0-9♠♥♦♣.,\s-]{,77}")


class _Format(Protocol):
    SIGN: re.Pattern[str]

    def read(self, document: Document) -> Iterator[Found]: ...


def reader_for(head: str) -> Reader:
    """The earliest sign wins, since a web page holds links, and a link holds LIN."""
    if _ONLY_CARDS.fullmatch(head):
        return read_typed
    for candidate in _formats():  # most files open with their sign, and searching is slow
        if candidate.SIGN.match(head):
            return candidate.read
    found = {
        sign.start(): each.read for each in _formats()[::-1] if (sign := each.SIGN.search(head))
    }
    return found[min(found)] if found else read_typed


def is_binary(head: str) -> bool:
    """Whether its odd bytes are no sign of a code page."""
    if not head.lstrip()[:1].isdigit():  # spares a typed hand the loading of any reader
        return False
    from assistant.formats.readers import dealing_machines

    return dealing_machines.is_padded(head)


def _formats() -> tuple[_Format, ...]:
    """Loaded on first use, which a typed hand never makes."""
    from assistant.formats.readers import (
        bbo_extractor,
        dealing_machines,
        exchange,
        exchange_csv,
        lin,
        links,
        pbn,
        rbn,
        usebio,
        web_page,
    )

    return (
        exchange,
        exchange_csv,
        bbo_extractor,
        usebio,
        web_page,
        pbn,
        links,
        lin,
        rbn,
        dealing_machines,
    )
