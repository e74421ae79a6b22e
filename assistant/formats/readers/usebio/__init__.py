"""USEBIO, the XML in which scoring programs send a session's results to a federation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from assistant.bridge import Deal, Side
from assistant.errors import KibitzError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers.usebio.scope import Scope
from assistant.formats.readers.usebio.tree import Tree, text_of
from assistant.formats.remarks import Reading, Skipped

SIGN = re.compile(r"<(?:!DOCTYPE\s+)?USEBIO\b", re.IGNORECASE)


def read(document: Document) -> Iterator[Reading | Undealt]:
    tree = Tree()
    try:
        tree.grow(document.blocks())
    except KibitzError as error:
        yield Skipped(document.at(), str(error))
    has_results = tree.root.find(".//TRAVELLER_LINE") is not None
    wanted = "TRAVELLER_LINE" if has_results else "BOARD"  # or a hand set on its own
    for element, scope in _find(tree.root, wanted, Scope()):
        place = document.at(notation.integer_of(element.get("line")), scope.number)
        draft = _draft_of(element, scope)
        try:
            deal = scope.deal()
        except KibitzError as error:
            yield Skipped(place, str(error))
            continue
        undealt = Undealt(place, draft)
        if deal:
            yield undealt.dealt(Draft(deal=deal))
        elif has_results:
            yield undealt


def _find(element: Element, tag: str, outer: Scope) -> Iterator[tuple[Element, Scope]]:
    scope = outer.inside(element)
    if element.tag == tag:
        yield element, scope
        return
    for child in element:
        if len(child):
            yield from _find(child, tag, scope)


def _draft_of(line: Element, scope: Scope) -> Draft:
    (north, south), (east, west) = scope.pair(Side.NS), scope.pair(Side.EW)
    draft = Draft(
        deal=Deal(),
        number=scope.number,
        players=(north, east, south, west),
        seats_known=False,
        event=scope.facts.get("EVENT_DESCRIPTION"),
        date=scope.date,
        scoring=scope.scoring,
    )
    score, contract = text_of(line, "SCORE"), text_of(line, "CONTRACT")
    if score and notation.integer_of(score) is None and not score.upper().startswith("PASS"):
        draft.adjust()
    elif not text_of(line, "DIRECTION"):  # where it is given, the score is one team's
        draft.score_ns = notation.integer_of(score)
    with draft.doubting():
        if contract.strip("-?") and not draft.adjusted:
            draft.state(notation.outcome_of(contract))
        if draft.contract:
            draft.state_declarer(notation.seat_of(text_of(line, "PLAYED_BY", "DECLARER")))
            if tricks := text_of(line, "TRICKS").strip("?"):
                draft.tricks = notation.tricks_of(tricks, draft.contract)
            if len(lead := text_of(line, "LEAD").strip("-?")) > 1:  # some note only the suit
                draft.play = [notation.card_of(lead)]
    return draft
