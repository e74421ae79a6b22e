"""Questions about calls and auctions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from assistant.bridge import DOUBLE, PASS, Auction, Board, Call, Deal, Seat, Side
from assistant.errors import IncompleteError
from assistant.evaluation.counts import work
from assistant.questions import queries as q
from assistant.questions.language.aces import ask_named
from assistant.questions.language.asking import (
    gaps,
    general,
    leads,
    methods,
    openings,
    sequences,
    turns,
)
from assistant.questions.language.auctions import written
from assistant.questions.language.mentions import calls_in
from assistant.questions.language.message import Message
from assistant.questions.language.people import ASKER, Person, placed
from assistant.questions.language.scene import Scene
from assistant.questions.language.story import Story, story_of

_SILENT = (
    "(silent|quiet|shut|uncontested|unopposed|stays? out|(don't|never) (bid|interfere|compete)"
    "|(no|without( the| any)?) (interference|competition))"
)
_AS_IT_WENT = (
    r"^(?!.*(should|would|could|ought)).*(through|thru|explain) (the|this) (auction|bidding)"
)
_TO_LEAD = r"lightner|lead( -)? ?direct\w+ <?call>|got to <?bid>|(end|finish)\w+( up)? in <?bid>"
_TO_CALL = (
    r"(should|do|can|would|shall) <?who>(?! lead)|now|next"
    r"|(bid|call|sacrifice|save|pull|sit|run)\w* [?]"
)
_HIGHEST_OPENING = Call.parse("4S")
_CONVENTIONS = {
    "Stayman": "stayman",
    "transfer": "transfer",
    "Michaels": "michaels",
    "unusual notrump": "unusual",
    "splinter": "splinter",
    "Jacoby 2NT": "jacoby(?! transfer)",
    "limit raise": "limit",
    "cue-bid": r"(?<!heard . )cue\w*",
    "Blackwood": "blackwood|key ?cards?|rkcb?",
    "intermediate jump": "intermediate",
}
_MAY_PASS = (
    "(can|may|could|must|(allowed|ok|okay|have) to)( <?who>| opener| responder)?( have)? <call>"
)
_OF_THE_HAND = (
    r"<?suit>|trumps?|shape|distribution|length|how (many|strong|big|much)|strength|strong|weak"
    r"|points|range|extras|den(y|ies)|promis\w+|guarantee\w*"
)
_KNOWS = (
    "know|knew|known|infer|deduce|work out|tell|figure|conclude|read|expect|assume|picture|place"
    "|count|put"
)


def call(scene: Scene) -> q.Query | None:
    message, board = scene.message, scene.board
    if board and scene.is_typed:
        if message.says(_TO_LEAD) and not (scene.considered or message.says(_TO_CALL)):
            return leads.lead_after_all(scene)
        if len(board.deal.known) > 1 and message.says(
            "(these|those|both)( \\w+){0,2} bid|bid these"
        ):
            return bid_it_out(scene)
        gaps.insist_on_the_auction(scene, board)
        made = board.auction.calls if board.auction else ()
        considered = [each for each in scene.considered if not (each.bid and each in made)]
        return _what_to_bid(scene, message, scene.seat(Person.ME), None, considered)
    story = story_of(message)
    if not board or _is_another_deal(story, message, board.auction):
        raise IncompleteError("What is your hand? Type it spades first, as AK942 J6 Q73 K85.")
    if not (auction := board.auction) or not auction.calls:
        seat = next(filter(None, map(scene.seat, scene.named)), None)
        return _what_to_bid(scene, message, seat, None, story.considered)
    message = openings.with_one_bids(turns.spelt_out(message, auction))
    if isinstance(who := turns.seat_asked(scene, message, auction), Seat):
        if typed := openings.as_typed(message, who, auction):
            return _supposing(scene, message, typed, story.considered)
        if passes := openings.as_opener(message, who, auction):
            return _supposing(scene, message, passes, turns.calls_named(message))
    if other := turns.supposed(scene, message, auction):
        auction, message = other
        auction = _to_their_turn(scene, message, auction)
        return _supposing(scene, message, auction, turns.calls_named(message))
    return _on_the_record(scene, message, auction)


def _supposing(scene: Scene, message: Message, auction: Auction, calls: Sequence[Call]) -> q.Query:
    assert scene.board
    scene.board, seat = scene.board.with_auction(auction), auction.to_call
    scene.restated.append(
        f"Supposing the auction is {written(auction, seat)}"
        if auction.calls
        else f"Supposing that {seat.label} deals."
    )
    return _what_to_bid(scene, message, seat, None, calls)


def _on_the_record(scene: Scene, message: Message, auction: Auction) -> q.Query:
    asked, over = turns.seat_asked(scene, message, auction), turns.call_before(message, auction)
    background = _background(story_of(message), asked, auction)
    over = over or max((each for each in background if each != PASS), default=None)
    named = [each for each in turns.calls_named(message) if each != over]
    named = [each for each in named if each not in background] or ([] if over else named)
    if not named and isinstance(asked, Seat):
        named = turns.calls_hinted_at(message, asked, auction)
    if not (named or over or isinstance(asked, Seat) or message.says("open(s|ed|ing)?")):
        if message.says("next (call|bid)"):
            return q.NextCall(scene.at_matchpoints)
        if auction.is_complete and scene.board and scene.board.deal.is_complete:
            return q.ReviewAuction(scene.who)
        return _what_to_bid(scene, message, None, None, ())
    if not (named or over or auction.is_complete) and asked is auction.to_call:
        return _what_to_bid(scene, message, auction.to_call, None, ())
    place = turns.turn(scene, message, auction, named, over)
    legal = [each for each in named if each in auction.up_to(place).legal_calls]
    return _what_to_bid(scene, message, auction.caller(place), place, legal or named)


def _what_to_bid(
    scene: Scene, message: Message, seat: Seat | None, place: int | None, calls: Sequence[Call]
) -> q.Query:
    unasked = message.reworded(
        r"(after|over|opposite|<?who>( 's| bids?| used?|(?= cue))|heard <?who>) \w+"
    )
    conventions = [name for name, words in _CONVENTIONS.items() if unasked.says(words)]
    made = scene.board.auction.calls[:place] if scene.board and scene.board.auction else ()
    methods.refuse_to_go_without(scene.text, made)
    conventions += [*filter(None, [ask_named(message)]), *methods.in_force(scene.text, made)]
    return q.WhatToBid(seat, place, scene.at_matchpoints, tuple(calls), tuple(conventions))


def _background(story: Story, asked: Seat | Side | None, auction: Auction) -> list[Call]:
    """The calls of others, which are told only to set the scene."""

    def is_anothers(call: Call, by: object) -> bool:
        if call == PASS or call not in auction.calls:
            return call == PASS and by not in ASKER and by is not asked
        maker = auction.caller(auction.calls.index(call))
        is_asked = by is asked or by in ASKER or maker is asked or maker.side is asked
        return asked is not None and not is_asked

    return [each.call for each in story.told if each.by and is_anothers(each.call, each.by)]


def _to_their_turn(scene: Scene, message: Message, auction: Auction) -> Auction:
    """With passes up to whoever is asked about."""
    who = turns.seat_asked(scene, message, auction) or scene.mine
    for _ in range(2):
        if who is not None and who is not auction.to_call and who is not auction.to_call.side:
            auction = auction.after(PASS)
    return auction


def _is_another_deal(story: Story, message: Message, auction: Auction | None) -> bool:
    """Whether the message tells of an auction that is not the board's, by "partner" and "RHO"."""
    calls = auction.calls if auction else ()
    strangers = [each for each in story.told if each.call.bid and each.call not in calls]
    is_seated = any(isinstance(each, Seat | Side) for each in message.every("<who|self>"))
    return bool(strangers) and not is_seated and not message.says("if|<?board>")


def review(scene: Scene) -> q.Query | None:
    scene = replace(scene, message=scene.message.reworded(turns.A_CRITIC))
    who = None if scene.message.says("who|which|whose") else scene.who
    return q.ReviewAuction(who)


def bid_it_out(scene: Scene) -> q.Query:
    board, silent = scene.board, scene.message.first(f"<who>( [a-z]+){{0,2}} {_SILENT}")
    if board and board.auction and scene.message.says(_AS_IT_WENT):
        return q.WhatItMeans()
    side = next((each for each in map(scene.side, scene.named) if each is not None), None)
    if board and board.deal.is_complete and scene.message.says(_SILENT):
        hands = board.deal.known
        stronger = max(Side, key=lambda each: sum(work(hands[seat]) for seat in each.seats))
        side = stronger if (quiet := scene.side(silent)) is None else Side(1 - quiet)
        scene.board = replace(board, deal=Deal.of({seat: hands[seat] for seat in side.seats}))
        scene.restated.append(f"That is with {Side(1 - side)} silent.")
    return q.BidItOut(side, scene.contract or scene.zone or scene.strain)


def meaning(scene: Scene) -> q.Query | None:
    message, auction = scene.message, scene.board.auction if scene.board else None
    is_it, pictured = sequences.kinds_of_call(scene.text), message.says(_OF_THE_HAND)
    if message.first(_MAY_PASS) == PASS:  # which asks about the call before
        message, is_it = message.reworded(_MAY_PASS, "."), (*is_it, "forcing")
    story = story_of(message)
    calls = [each.call for each in story.told] + list(story.considered)
    if message.says("<?hand>") and not calls:
        return None
    if (named := methods.named(scene.text)) and len(set(calls)) < 2:
        return q.LookUp((named[0],))
    if auction and not _is_in_general(story, message, auction):
        over = turns.call_before(message, auction)
        others = [each for each in dict.fromkeys(calls) if each != over]
        if (place := turns.place_described(scene, message, auction)) is not None:
            made, legal = auction.calls[place], auction.up_to(place).legal_calls
            rivals = [each for each in others if each != made and each in legal]
            versus = tuple(rivals) if message.says("differ\\w*|or|against|than|instead") else ()
            return q.WhatItMeans(made, auction.caller(place), place, is_it, pictured, versus)
        if not calls or calls == [PASS]:
            return q.WhatItMeans(calls[0] if calls else None, scene.who)
        if len(others) == 1 and (over or scene.who or message.says("t?here|<?board>|this")):
            place = turns.turn(scene, message, auction, others)
            calls = [*auction.calls[:place], others[0]]
            return q.WhatItWouldMean(tuple(calls), None, None, is_it, auction.dealer, pictured)
    if not (bids := [each for each in calls if each.bid]):
        return None
    if DOUBLE in calls and len(bids) == 1 and bids[0] >= Call.parse("6C"):
        return q.LookUp(("Lightner double",))
    if min(bids) > _HIGHEST_OPENING:
        return general.term(scene)  # nobody opens there, so it is a convention's reply
    typed, system = sequences.sequence(story, message), sequences.unknown_system(message)
    methods.refuse_to_go_without(scene.text, typed.calls)
    if used := methods.used(scene.text, typed.calls) or methods.used(scene.text, calls):
        return q.LookUp((used[0],))
    if (ask := ask_named(message)) and typed.calls[-3:-2] == (Call.parse("4NT"),):
        return q.LookUp(("Key-card replies" if ask.startswith("Roman") else ask,))
    if message.says("(?<!not )(?<!never )(?<!be )alerted"):
        is_it = (*is_it, "alerted")
    return q.WhatItWouldMean(typed.calls, None, system, is_it, pictured=pictured)


def _is_in_general(story: Story, message: Message, auction: Auction) -> bool:
    made = [each for each in auction.calls if each != PASS]
    told = [each.call for each in story.told if each.call != PASS]
    is_followed = bool(story.considered) and not message.says("if|had|<?board>|t?here|by <?who>")
    return (len(told) > 1 and message.says(turns.A_RUN) and told != made[: len(told)]) or any(
        each not in made for each in (told if is_followed else told[:-1])
    )


def inference(scene: Scene) -> q.Query | None:
    message, viewer = scene.message, _viewer(scene)
    is_handless = _take_the_auction(scene)
    auction = scene.board.auction if scene.board else None
    if is_handless and auction:
        last = auction.caller(len(auction.calls) - 1)
        about = turns.seat_in_role(message, auction) or _role_at_the_end(message, auction) or last
        return q.Infer(about, card=message.first("<card>"))
    others = [each for each in scene.named if viewer is None or scene.place(each) is not viewer]
    others = [each for each in others if each not in ASKER]
    named = message.first("(about|of) <who>", "<who> 's")
    named = named if any(named is each for each in others) else next(iter(others), None)
    who = placed(named, viewer) if isinstance(viewer, Seat | Side) else scene.place(named)
    if who is None and auction:
        who = turns.seat_in_role(message, auction)
    return q.Infer(who, viewer, _after(message), message.first("<card>"))


def _take_the_auction(scene: Scene) -> bool:
    """An auction that is typed with no hand, and is not the open board's, makes a board."""
    message, story = scene.message, story_of(scene.message)
    auction = scene.board.auction if scene.board else None
    if scene.is_typed or not _is_another_deal(story, message, auction):
        return False
    auction = sequences.sequence(story, message)
    scene.board = Board(deal=Deal.of({})).with_auction(auction)
    scene.restated.append(f"The auction, from North: {' '.join(c.symbol for c in auction.calls)}.")
    return True


def _role_at_the_end(message: Message, auction: Auction) -> Seat | None:
    """Declarer or dummy, if the last bid ends the auction."""
    declarer = auction.closed().declarer
    role = next((each for each in message.every("<who>") if isinstance(each, q.Role)), None)
    if not declarer or role not in (q.Role.DECLARER, q.Role.DUMMY):
        return None
    return declarer if role is q.Role.DECLARER else declarer.partner


def _viewer(scene: Scene) -> q.Who:
    named = scene.message.first(
        "from <who> 's (chair|seat|side|view|point|position|cards|hand)",
        "as <who>",
        f"<who>( have| really| actually)* ({_KNOWS})",
        "(tells?|told|from|for) <who>(?! 's (<?bid|call>|bid))",
    )
    return None if named in (Person.US, Person.YOU) else scene.place(named)


def _after(message: Message) -> Call | int | None:
    named = message.first("after( the)? <bid|call>")
    calls: int | None = message.first("after <number> calls?", "after call <number>")
    return calls_in(named)[0] if named is not None else calls


def layouts(scene: Scene) -> q.Query:
    count = scene.message.first("(?<!after )(?<!call )<number>")
    _take_the_auction(scene)
    return q.SampleLayouts(3 if count is None else count, _viewer(scene), _after(scene.message))
