"""USEBIO, the XML in which scoring programs send a session's results to a federation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from assistant.errors import KibitzError
from assistant.formats import awards, notation
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers import traveller
from assistant.formats.readers.usebio.online import OnlineGame
from assistant.formats.readers.usebio.scope import Scope, matchpoints_of
from assistant.formats.readers.usebio.tree import Tree, text_of
from assistant.formats.remarks import Reading, Skipped
from assistant.formats.review import reviewed

SIGN = re.compile(r"<(?:!DOCTYPE\s+)?USEBIO\b", re.IGNORECASE)


@reviewed
def read(document: Document) -> Iterator[Reading | Undealt]:
    tree = Tree()
    try:
        tree.grow(document.blocks())
    except KibitzError as error:
        yield Skipped(document.at(), str(error))
    has_results = tree.root.find(".//TRAVELLER_LINE") is not None
    wanted = "TRAVELLER_LINE" if has_results else "BOARD"  # or a hand set on its own
    online = OnlineGame()
    for element, scope in _find(tree.root, wanted, Scope()):
        online.note(element, scope)
    for element, scope in _find(tree.root, wanted, Scope()):
        place = document.at(notation.integer_of(element.get("line")), scope.number)
        draft = online.draft_of(element, scope)
        try:
            deal = scope.deal()
        except KibitzError as error:
            if not draft.deal.known:
                yield Skipped(place, str(error))
                continue
            deal = None
        _describe(draft, element, scope)
        if draft.deal.known:
            if deal and deal != draft.deal:
                draft.doubt("The play data and the hand set give this board different cards.")
            draft.follow_board_number()
            yield draft.board()
        elif source := (Draft(deal=deal) if deal else online.dealt(scope)):
            yield Undealt(place, draft).dealt(source)
        elif has_results:
            yield Undealt(place, draft)


def _find(element: Element, tag: str, outer: Scope) -> Iterator[tuple[Element, Scope]]:
    scope = outer.inside(element)
    if element.tag == tag:
        yield element, scope
        return
    for child in element:
        if len(child):
            yield from _find(child, tag, scope)


def _describe(draft: Draft, line: Element, scope: Scope) -> None:
    if draft.number not in (None, scope.number) and scope.number:
        draft.doubt(f"The line is for board {scope.number}, but its play data for {draft.number}.")
    draft.number = scope.number or draft.number
    draft.event, draft.scoring = scope.facts.get("EVENT_DESCRIPTION"), scope.scoring
    draft.state_date(scope.facts.get("DATE", ""), day_first=True)  # as the standard has it
    contract = text_of(line, "CONTRACT")
    _state_score(draft, line, contract, scope.top)
    with draft.doubting():
        if contract.strip("-?") and not draft.adjusted:
            draft.state(notation.read_contract(contract))
        if draft.contract:
            draft.state_declarer(notation.seat_of(text_of(line, "PLAYED_BY", "DECLARER")))
            if tricks := text_of(line, "TRICKS").strip("?"):
                tricks_taken = notation.tricks_of(tricks, draft.contract)
                draft.state(notation.Outcome(draft.contract, None, tricks_taken))
            if len(lead := text_of(line, "LEAD").strip("-?")) > 1:  # some note only the suit
                traveller.state_lead(draft, notation.card_of(lead))


def _state_score(draft: Draft, line: Element, contract: str, top: float) -> None:
    score = text_of(line, "SCORE").strip("?")
    points = notation.integer_of(score)
    share = awards.share_of(*matchpoints_of(line))
    if score.upper().startswith("PASS") or (points == 0 and share and not contract):
        draft.passed_out = True
    elif awards.is_adjusted(contract) or (score.strip("-") and points is None):
        stated = awards.percentages_of(score) or awards.percentages_of(contract)
        # Programs write A5050 for a weighted or split score too, beside what it was really worth.
        if stated == (50, 50) and share not in (None, stated):
            stated = awards.share_of(*matchpoints_of(line), top)
        draft.adjust(stated or share)
    elif not text_of(line, "DIRECTION"):  # where it is given, the score is one team's
        draft.score_ns = points
