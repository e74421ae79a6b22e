"""USEBIO, the XML in which scoring programs send a session's results to a federation."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from xml.etree.ElementTree import Element

from assistant.bridge import Deal, Player, Side
from assistant.bridge.names import name_key
from assistant.errors import KibitzError
from assistant.formats import awards, notation
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Found, Undealt
from assistant.formats.intake.document import Document
from assistant.formats.readers import lin, links, traveller
from assistant.formats.readers.usebio_tree import Pair, Scope, Tree, matchpoints_of, text_of
from assistant.formats.remarks import Skipped

SIGN = re.compile(r"<(?:!DOCTYPE\s+)?USEBIO\b", re.IGNORECASE)


def read(document: Document) -> Iterator[Found]:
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


class OnlineGame:
    """The LIN_DATA of each table. A line without any takes its deal and usernames from the rest."""

    def __init__(self) -> None:
        self._played: dict[Element, Draft] = {}
        self._dealt: dict[Hashable, Draft | None] = {}
        self._usernames: dict[Pair, Pair] = {}

    def note(self, line: Element, scope: Scope) -> None:
        if "|" not in (text := links.lin_of(text_of(line, "LIN_DATA"))):
            return
        try:
            draft = lin.embedded_draft(text)
        except KibitzError as error:
            self._played[line] = draft = Draft(deal=Deal())
            draft.doubt(str(error))
            return
        self._played[line] = draft
        known = self._dealt.setdefault(_board_of(scope), draft)
        if known and known.deal != draft.deal:
            self._dealt[_board_of(scope)] = None
        for side in Side:
            self._seat(draft, side, scope)

    def _seat(self, draft: Draft, side: Side, scope: Scope) -> None:
        """Only the play data has seats, so its names stand. A listed namesake lends the id."""
        listed, others = scope.pair(side), _by_name(scope.pair(Side(1 - side)))
        players, own = list(draft.players), _by_name(listed)
        for seat in side.seats:
            if player := players[seat]:
                key = name_key(player.name)
                if key in others and key not in own:
                    draft.doubt(
                        "The line and its play data seat the pairs in different directions."
                    )
                players[seat] = own.get(key, player) if len(own) == 2 else player
        draft.players = tuple(players)
        seated = players[side.seats[0]], players[side.seats[1]]
        is_named = draft.sound and all(listed) and all(seated)
        if is_named and set(self._usernames.setdefault(listed, seated)) != set(seated):
            self._usernames[listed] = listed  # a substitute played some boards

    def draft_of(self, line: Element, scope: Scope) -> Draft:
        """What the line's play data says, or else only its players."""
        draft = self._played.pop(line, None) or Draft(deal=Deal())
        if not any(draft.players):
            listed = (scope.pair(side) for side in Side)
            (north, south), (east, west) = (self._usernames.get(pair, pair) for pair in listed)
            draft.players, draft.seats_known = (north, east, south, west), False
        return draft

    def dealt(self, scope: Scope) -> Draft | None:
        """Another table's record of this board, if they all held the same cards."""
        return self._dealt.get(_board_of(scope))


def _board_of(scope: Scope) -> Hashable:
    return scope.facts.get("EVENT_DESCRIPTION"), scope.facts.get("DATE"), scope.number


def _by_name(pair: Pair) -> dict[str, Player]:
    return {name_key(player.name): player for player in pair if player}
