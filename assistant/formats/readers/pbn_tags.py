"""What the tags of one PBN game say, with its Auction and Play sections."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from assistant.bridge import Alert, Card, Deal, Player, Seat, Side, Strain, winner
from assistant.errors import UnreadableError
from assistant.formats import awards, notation
from assistant.formats.draft import COMMENTARY, Draft, pass_out
from assistant.formats.readers.pbn_games import READ_TAGS, SEAT_TAGS, Game

_FOR_A_SIDE = re.compile(r"(NS|EW)\s*([+-]?[0-9]{1,5})\b", re.IGNORECASE)
_OTHER_TAGS = "PBN tags that Kibitz does not read, such as Site and double-dummy tables"
_OF_NO_ACCOUNT = READ_TAGS | {"generator", "bcflags"}
_ONLY_A_STRAIN = re.compile(r"NT?|[SHDC]", re.IGNORECASE)

BARE_ALERT = "Alert"
"""The note on a call that was alerted and not explained."""

_WORD = re.compile(r"=\d+=|\$\d+|\^[A-Z]|[!?]+|\*|[^\s=$^!?*]+|\S", re.IGNORECASE)
_IRREGULAR = "The record marks an irregularity, such as a call or lead out of turn."


def draft_of(game: Game) -> Draft:
    """Raises one of our errors for a bad deal. Lesser faults become the draft's doubts."""
    start, colon, hands = game["deal"].rpartition(":")
    has_results = game["contract"] or game.sections.keys() & {"auction", "scoretable"}
    if not game["deal"] and (game.faults or not has_results):
        raise UnreadableError(" ".join(game.faults[:1]) or "This board has no Deal tag to read.")
    draft = Draft(
        deal=_deal_of(Seat.parse(start[:20]) if colon else Seat.NORTH, hands.split()),
        number=number_of(game),
        players=tuple(_player_of(game, tag) for tag in SEAT_TAGS),
        seats_known=game["seats"].lower() != "unknown",
        event=game["event"] or None,
        scoring=game["scoring"] or None,
        room=game["room"].title() if game["room"].lower() in ("open", "closed") else None,
        conventions=(game["bidsystemns"] or None, game["bidsystemew"] or None),
    )
    draft.state_date(game["date"], otherwise=game["utcdate"])
    if not (draft.date or draft.warnings):
        draft.state_date(game["eventdate"])
    if game.has_commentary:
        draft.pass_over(COMMENTARY)
    if any(game[tag] for tag in game.tags.keys() - _OF_NO_ACCOUNT):
        draft.pass_over(_OTHER_TAGS)
    if hands and not colon:
        draft.doubt("The Deal tag does not say whose hand is first, so North was assumed.")
    for doubt in filter(None, [*game.faults, game["doubt"]]):
        draft.doubt(doubt)
    with draft.doubting():
        draft.dealer = notation.seat_of(game["dealer"])
    with draft.doubting():
        if game["vulnerable"]:
            draft.vulnerability = notation.vulnerability_of(game["vulnerable"])
    with draft.doubting():
        state_contract(draft, game["contract"], game["declarer"])
    with draft.doubting():
        if "auction" in game.sections:
            read_auction(draft, game)
    with draft.doubting():
        if "play" in game.sections:
            read_play(draft, game)
    with draft.doubting():
        state_result(draft, game["result"])
    if "rubber" not in game["scoring"].lower():
        state_score(draft, game["score"])
    if game["adjusted"]:
        draft.adjust(awards.percentages_of(game["adjusted"]))
    if draft.adjusted or (any(draft.players) and not (draft.contract or draft.passed_out)):
        state_percentages(draft, game["scorepercentage"])
    return draft


def number_of(game: Game) -> str | None:
    return re.sub(r"^0+(?=[0-9])", "", game["board"]) or None


def _deal_of(first: Seat, hands: list[str]) -> Deal:
    if not "".join(hands).strip("-?."):
        return Deal()
    if len(hands) not in (1, 3, 4):  # two could be partners or neighbours
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    known = {first.after(turn): hand for turn, hand in enumerate(hands) if hand.strip("-?")}
    return notation.deal_of(known, notation.dotted_hand_of)


def _player_of(game: Game, tag: str) -> Player | None:
    """Untrimmed, since a space after "Ember#123" shows that it is all a name."""
    return notation.player_of(game.tags[tag].value) if game[tag] else None


def state_contract(draft: Draft, contract: str, declarer: str) -> None:
    if declarer.startswith("^"):
        draft.doubt("Declarer and dummy changed places.")
    if awards.is_adjusted(contract):
        draft.adjust(awards.percentages_of(contract))
    elif draft.deal.is_ending and _ONLY_A_STRAIN.fullmatch(contract):
        draft.warn(f"This ending is played in {contract.upper()}, at no stated level.")
    elif contract.strip("-?"):
        draft.state(notation.read_contract(contract.rstrip("!?")))
    if not (draft.passed_out or (draft.adjusted and not draft.contract)):
        draft.state_declarer(notation.seat_of(declarer.lstrip("^")))


def state_result(draft: Draft, result: str) -> None:
    """Declarer's tricks, or a side's: "9", "^9", "+1", "EW 4"."""
    draft.settle_contract()
    result = result.lstrip("^")
    if awards.is_adjusted(result):
        draft.adjust(awards.percentages_of(result))
    elif not draft.contract or not result.strip("-?"):
        return
    elif not (of_side := _FOR_A_SIDE.match(result)):
        draft.state(
            notation.Outcome(draft.contract, None, notation.tricks_of(result, draft.contract))
        )
    elif draft.declarer:
        tricks = notation.tricks_of(of_side[2])
        draft.tricks = tricks if Side[of_side[1].upper()] is draft.declarer.side else 13 - tricks


def state_percentages(draft: Draft, north_south: str, east_west: str = "") -> None:
    """What a table without a result was given, as "NS 60", "NS 60 EW 60" or a number a side."""
    texts = (f"{text.rstrip('%')}%" if text else "" for text in (north_south, east_west))
    if (draft.adjusted or not draft.score_ns) and (awarded := awards.percentages_of(*texts)):
        draft.adjust(awarded)


def state_score(draft: Draft, score: str) -> None:
    """A score that names no side is not used: programs disagree on whose it is."""
    if awards.is_adjusted(score):
        draft.adjust(awards.percentages_of(score))
    elif of_side := _FOR_A_SIDE.match(score):
        draft.score_ns = int(of_side[2]) * (1 if of_side[1].upper() == "NS" else -1)


def _words(draft: Draft, rows: list[str]) -> Iterator[str]:
    """Without the marks that judge a call or a card. In PBN "!" means good, and is no alert."""
    for word in _WORD.findall(" ".join(rows)):
        if word.startswith("^"):
            draft.doubt(_IRREGULAR)
        elif word[0] in "$!?":
            draft.pass_over(COMMENTARY)
        else:
            yield word


def read_auction(draft: Draft, game: Game) -> None:
    first = notation.seat_of(game["auction"])
    unalerted = game["unalerted"].split()
    calls = draft.calls
    alerts: dict[int, Alert] = {}
    for word in _words(draft, game.sections["auction"]):
        if word.strip("-") == "":  # a column before the dealer's, or after the last call
            first = first.lho if first and not calls else first
        elif word.upper() == "AP":
            pass_out(calls)
        elif word == "*" or word.startswith("="):
            note = game.notes.get(word.strip("="), "")
            at = len(calls) - 1
            if calls and word != "*" and (note or at not in alerts):
                note = "" if note.rstrip(".") == BARE_ALERT else note
                alerts[at] = Alert(at, note, word.strip("=") not in unalerted)
        elif word != "+":
            calls.append(notation.call_of(word))
    draft.alerts = list(alerts.values())
    if calls and first and draft.dealer and first is not draft.dealer:
        draft.doubt(f"{draft.dealer.label} deals, but the auction starts with {first.label}.")
    draft.dealer = (first or draft.dealer) if calls else (draft.dealer or first)


def read_play(draft: Draft, game: Game) -> None:
    """Real files get the columns or the first seat wrong, so each card goes to whoever holds it."""
    words = takewhile(lambda word: word != "*", _words(draft, game.sections["play"]))
    cells = [
        notation.card_of(word) if word.strip("-+") else None
        for word in words
        if not word.startswith("=")
    ]
    if draft.deal.is_ending:
        _read_ending(draft, cells, notation.seat_of(game["play"]))
        return
    if not any(cells):
        return
    draft.settle_contract()
    if not (draft.contract and draft.declarer):
        draft.doubt("The record has play, but no contract and declarer to order it by.")
        return
    leader = draft.declarer.lho
    first = notation.seat_of(game["play"]) or leader
    # Every row holds a card of each hand, so only the first cell can confirm who led.
    opener = (draft.deal.holder(cells[0]) if cells[0] else None) or first
    if opener is not leader:
        draft.doubt(f"{leader.label} is on lead, but the play starts with {opener.label}.")
    elif first is not leader:
        draft.warn(f"The Play tag names {first.label}, but {leader.label} is on lead.")
        first = leader
    rows = (cells[start : start + 4] for start in range(0, len(cells), 4))
    tricks = (_trick(draft, row, first) for row in rows)
    draft.play = list(_in_order(tricks, leader, draft.contract.strain))
    if not draft.play:  # the leader played none of them, so they are kept as written
        draft.play = [card for card in cells if card]


def _read_ending(draft: Draft, cells: list[Card | None], leader: Seat | None) -> None:
    """The Play tag says who is on lead. Rows of dashes may stand for the tricks that have gone."""
    draft.settle_contract()
    draft.on_lead = leader = leader or (draft.declarer.lho if draft.declarer else None)
    rows = [row for start in range(0, len(cells), 4) if any(row := cells[start : start + 4])]
    if draft.contract and leader:
        tricks = (_trick(draft, row, leader) for row in rows)
        draft.play = list(_in_order(tricks, leader, draft.contract.strain))
    if rows and not (draft.play and draft.declarer):
        draft.play = []
        draft.warn("The play of this ending has no contract, declarer and lead to go by.")


def _trick(draft: Draft, row: list[Card | None], first: Seat) -> dict[Seat, Card]:
    by_column = {first.after(column): card for column, card in enumerate(row) if card}
    by_holder = {draft.deal.holder(card) or seat: card for seat, card in by_column.items()}
    return by_holder if len(by_holder) == len(by_column) else by_column


def _in_order(tricks: Iterable[dict[Seat, Card]], leader: Seat, strain: Strain) -> Iterator[Card]:
    """The cards as played, up to the first that is missing."""
    for trick in tricks:
        cards = [trick[seat] for seat in takewhile(trick.__contains__, map(leader.after, range(4)))]
        yield from cards
        if len(cards) < 4:
            return
        leader = leader.after(cards.index(winner(cards, strain.trumps)))
