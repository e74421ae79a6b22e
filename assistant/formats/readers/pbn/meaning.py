"""What the tags of one PBN game say."""

from __future__ import annotations

import re

from assistant.bridge import Deal, Player, Seat, Side
from assistant.errors import UnreadableError
from assistant.formats import awards, notation
from assistant.formats.draft import COMMENTARY, Draft
from assistant.formats.readers.pbn.games import READ_TAGS, SEAT_TAGS, Game
from assistant.formats.readers.pbn.sections import read_auction, read_play

_FOR_A_SIDE = re.compile(r"(NS|EW)\s*([+-]?[0-9]{1,5})\b", re.IGNORECASE)
_OTHER_TAGS = "PBN tags that Kibitz does not read, such as Site and double-dummy tables"
_OF_NO_ACCOUNT = READ_TAGS | {"generator", "bcflags"}
_ONLY_A_STRAIN = re.compile(r"NT?|[SHDC]", re.IGNORECASE)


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
