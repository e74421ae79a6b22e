"""Names that may be one player's. A wrong merge mixes evidence, so a person decides."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from assistant.bridge.names import words_of
from assistant.club.results.records import Suggestion
from assistant.club.store import members
from assistant.club.store.connection import ClubFile
from assistant.club.store.members import Member

_LARGEST_GROUP = 6
"""More names than this that are alike in one way follow a pattern, and are not one person's."""
_SHORTEST_STEM = 4
_SHORTEST_WITH_A_SLIP = 6


def suggest(db: ClubFile) -> list[Suggestion]:
    company = cache(lambda member: members.company(db, member.person))
    roll = sorted(members.roll(db), key=lambda member: (member.boards, member.name))
    found: dict[tuple[Member, Member], Suggestion] = {}
    for forms, reason, needs_a_partner in _LIKENESSES:
        for rarer, commoner in _alike(roll, forms):
            if (rarer, commoner) in found or len({rarer.number, commoner.number} - {""}) > 1:
                continue
            (partners, deals), (other_partners, other_deals) = company(rarer), company(commoner)
            partner = bool(partners & other_partners)
            # Nobody plays a deal twice, though two files may each spell one table their own way.
            two_people = commoner.person in partners or (deals & other_deals and not partner)
            if not two_people and (partner or not needs_a_partner):
                said = f"{reason}, and a partner in common" if partner else reason
                found[rarer, commoner] = Suggestion(rarer.name, commoner.name, said)
    return list(found.values())


def _alike(
    roll: Sequence[Member], forms: Callable[[Member], Iterable[str]]
) -> Iterator[tuple[Member, Member]]:
    groups: dict[str, list[Member]] = defaultdict(list)
    for member in roll:
        for form in filter(None, dict.fromkeys(forms(member))):
            groups[form].append(member)
    for group in groups.values():
        if len(group) <= _LARGEST_GROUP:
            yield from combinations(group, 2)


def _words(member: Member) -> list[str]:
    return words_of(member.name.removesuffix(f" #{member.number}"))


def _same_id(member: Member) -> list[str]:
    return [member.number]


def _same_letters(member: Member) -> list[str]:
    words = _words(member)
    return ["".join(words), "".join(sorted(words))]


def _less_a_number(member: Member) -> list[str]:
    words = _words(member)
    stem = "".join(words[:-1] if words and words[-1].isdigit() else words)
    return [stem] if len(stem) >= _SHORTEST_STEM and not re.search(r"\d", stem) else []


def _initial_and_surname(member: Member) -> list[str]:
    words = _words(member)
    return [words[0][0] + words[-1] if len(words) > 1 else "".join(words)]


def _less_a_letter(member: Member) -> list[str]:
    """Two names share one of these if a letter was added, dropped, changed or swapped."""
    words = _words(member)
    name = "".join(words)
    if len(name) < _SHORTEST_WITH_A_SLIP:
        return []
    return [name, *(name[:place] + name[place + 1 :] for place in range(len(name)))]


_LIKENESSES = (
    (_same_id, "the same federation id", False),
    (_same_letters, "the same but for accents, punctuation, order or an id", False),
    (_less_a_number, "the same but for a number", False),
    (_initial_and_surname, "the same initial and surname", True),
    (_less_a_letter, "one letter apart", True),
)
