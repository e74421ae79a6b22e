"""What the tags of one PBN game say."""

from __future__ import annotations

import re

from assistant.bridge import Deal, Player, Seat, Side
from assistant.errors import UnreadableError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.readers.pbn.games import SEAT_TAGS, Game
from assistant.formats.readers.pbn.sections import read_auction, read_play

NAME_AND_ID = re.compile(r"(.*\S)#([0-9]{3,})")
"""RealBridge adds the federation's number to a name. "Player #1" is only a name."""

_FOR_A_SIDE = re.compile(r"(NS|EW)\s*([+-]?[0-9]{1,5})\b", re.IGNORECASE)
_ADJUSTED = re.compile(r"A[-+=0-9]|AV|ADJ|.*%", re.IGNORECASE)


def draft_of(game: Game) -> Draft:
    """Raises one of our errors for a bad deal. Lesser faults become the draft's doubts."""
    if not game["deal"]:
        raise UnreadableError(" ".join(game.faults[:1]) or "This board has no Deal tag to read.")
    start, colon, hands = game["deal"].rpartition(":")
    draft = Draft(
        deal=_deal_of(Seat.parse(start[:20]) if colon else Seat.NORTH, hands.split()),
        number=number_of(game),
        players=tuple(_player_of(game, tag) for tag in SEAT_TAGS),
        seats_known=game["seats"].lower() != "unknown",
        event=game["event"] or None,
        date=notation.date_of(game["date"]) or notation.date_of(game["eventdate"]),
        scoring=game["scoring"] or None,
        room=game["room"].title() if game["room"].lower() in ("open", "closed") else None,
        conventions=(game["bidsystemns"] or None, game["bidsystemew"] or None),
    )
    if not colon:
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
    return draft


def number_of(game: Game) -> str | None:
    return re.sub(r"^0+(?=[0-9])", "", game["board"]) or None


def _deal_of(first: Seat, hands: list[str]) -> Deal:
    if hands == ["-"] * 4:
        return Deal()
    if len(hands) not in (1, 3, 4):  # two could be partners or neighbours
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    known = {first.after(turn): hand for turn, hand in enumerate(hands) if hand.strip("-?")}
    return notation.deal_of(known, notation.dotted_hand_of)


def _player_of(game: Game, tag: str) -> Player | None:
    if tag in game.tags and (parts := NAME_AND_ID.fullmatch(game.tags[tag].value)):
        return Player(" ".join(parts[1].split()), parts[2] if parts[2].strip("0") else None)
    return notation.player_of(game[tag])


def state_contract(draft: Draft, contract: str, declarer: str) -> None:
    if declarer.startswith("^"):
        draft.doubt("Declarer and dummy changed places.")
    if _ADJUSTED.match(contract):
        draft.adjust()
    elif contract.strip("-?"):
        draft.state(notation.outcome_of(contract))
    if not draft.passed_out:
        draft.state_declarer(notation.seat_of(declarer.lstrip("^")))


def state_result(draft: Draft, result: str) -> None:
    """Declarer's tricks, or a side's: "9", "^9", "+1", "EW 4"."""
    draft.settle_contract()
    result = result.lstrip("^")
    if _ADJUSTED.match(result):
        draft.adjust()
    elif not draft.contract or not result.strip("-?"):
        return
    elif not (of_side := _FOR_A_SIDE.match(result)):
        draft.state(
            notation.Outcome(draft.contract, None, notation.tricks_of(result, draft.contract))
        )
    elif draft.declarer:
        tricks = notation.tricks_of(of_side[2])
        draft.tricks = tricks if Side[of_side[1].upper()] is draft.declarer.side else 13 - tricks


def state_score(draft: Draft, score: str) -> None:
    """A score that names no side is not used: programs disagree on whose it is."""
    if _ADJUSTED.match(re.sub(r"(?i)^(NS|EW)\s*", "", score)):
        draft.adjust()
    elif of_side := _FOR_A_SIDE.match(score):
        draft.score_ns = int(of_side[2]) * (1 if of_side[1].upper() == "NS" else -1)
