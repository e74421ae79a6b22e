"""The LIN_DATA of an online game: each table's deal, auction and play, and who sat where."""

from __future__ import annotations

from collections.abc import Hashable
from xml.etree.ElementTree import Element

from assistant.bridge import Deal, Player, Side
from assistant.bridge.names import name_key
from assistant.errors import KibitzError
from assistant.formats.draft import Draft
from assistant.formats.readers import lin, links
from assistant.formats.readers.usebio.scope import Pair, Scope
from assistant.formats.readers.usebio.tree import text_of


class OnlineGame:
    """A line without play data takes its deal, and its players' usernames, from the other lines."""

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
