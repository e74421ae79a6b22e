"""Whole messages, as far as the query and the board that they come to."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from assistant import (
    Engine,
    IllegalError,
    IncompleteError,
    KibitzError,
    LimitError,
    NotUnderstoodError,
    formats,
)
from assistant.bridge import Call, Card, Risk, Seat, Side, Strain, Suit
from assistant.evaluation import Zone
from assistant.human.systems import System
from assistant.questions import queries as q
from assistant.questions.answering import ANSWERERS, answerer_of
from assistant.questions.language.kinds import EXAMPLES, KINDS
from assistant.questions.language.lifting import lift
from assistant.questions.language.sorting import kinds_of
from tui.sources import SAMPLE

N, E, S, W = Seat
BOARDS = list(formats.read([SAMPLE]))
LABELS = Path(__file__).parents[4] / "labels"


def bid(text):
    return formats.read_contract(text).contract


def calls(text):
    return tuple(Call.parse("Pass" if call == "P" else call) for call in text.split())


async def understood(*messages, board=True):
    """The last of these, with board 3 open or none."""
    talk = Engine().conversation(BOARDS if board else ())
    if board:
        talk.go_to("3")
    for message in messages[:-1]:
        try:
            await talk.understand(message)
        except IncompleteError:
            assert talk.memory.is_waiting
    return await talk.understand(messages[-1])


@pytest.mark.parametrize(
    ("story", "auction"),
    [
        ("pard opens 1H, RHO bids 2C", "N: 1H 2C"),
        ("1H (2C) ?", "N: 1H 2C"),
        ("(1D) X (P) ?", "W: 1D X P"),
        ("1H-1S-2D-?", "N: 1H P 1S P 2D P"),
        ("1C from LHO, pass, pass to me", "W: 1C P P"),
        ("they open 3H on my right", "E: 3H"),
        ("p opens 1C, they overcall 1H", "N: 1C 1H"),
        ("I opened 1D and partner said 1H", "S: 1D P 1H P"),
        ("1S from partner, I raise to 2S, he bids 3C", "N: 1S P 2S P 3C P"),
        ("opposite a 15-17 NT", "N: 1NT P"),
        ("third seat", "N: P P"),
        ("after three passes", "W: P P P"),
        ("1D-1H-?", "S: 1D P 1H P"),
        ("1H-2C-?", "N: 1H 2C"),  # this hand cannot have opened 1H
    ],
)
@pytest.mark.parametrize(
    "form", ["{}. What do I bid with KJ74 83 AQ62 K52?", "KJ74 83 AQ62 K52, {}, my call?"]
)
async def test_an_auction_is_seated_as_a_bridge_player_would(story, auction, form):
    request = await understood(form.format(story))
    dealer, made = auction.split(": ")
    assert (request.board.auction.dealer, request.board.auction.calls) == (
        Seat.parse(dealer),
        calls(made),
    )
    assert str(request.board.deal) == "N:- - KJ74.83.AQ62.K52 -"
    assert request.query == q.WhatToBid(S)


@pytest.mark.parametrize(
    ("story", "auction"),
    [
        ("1NT-3NT", "1NT P 3NT"),
        ("they bid 1S 3S 4S", "1S P 3S P 4S"),
        ("against 6NT (2NT-6NT)", "2NT P 6NT"),
        ("1S on my right, 2H on my left, 2S, 4S", "1S P 2H P 2S P 4S"),
        ("partner overcalled 1H and they ended in 3NT", "1C 1H 3NT"),
        ("LHO bid 2D over 1NT, partner doubled it and they ended in 4H", "1NT P 2D X 4H"),
    ],
)
async def test_the_asker_is_put_on_lead(story, auction):
    board = (await understood(f"{story}. What do I lead from Q10852 J4 K73 964")).board
    assert board.auction.calls == calls(f"{auction} P P P")
    assert list(board.deal.known) == [board.declarer.lho]


async def test_what_was_understood_is_restated():
    request = await understood("vul, RHO opens 1D, I have 84 AKJ93 KQ5 762. 1H or double?")
    assert request.query.considered == calls("1H X")
    assert request.restated == (
        "You, South, hold ♠84 ♥AKJ93 ♦KQ5 ♣762; the auction, from East, is (1♦) ?; NS vulnerable.",
    )


async def test_a_hand_that_is_only_described_is_made_up_and_shown():
    request = await understood("partner opens 1NT, I have 9 points and 5 hearts, what do I bid")
    assert "♥" in request.restated[0]
    hand = request.board.deal[S]
    assert hand.shape[Suit.HEARTS] == 5
    assert sum("JQKA".find(card.rank) + 1 for card in hand) == 9


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("ought west to have gone on to 5H", q.WhatToBid(W, 5, None, calls("5H"))),
        ("was 2S too little with the north cards", q.WhatToBid(N, 2, None, calls("2S"))),
        ("what should south do over 3S at pairs", q.WhatToBid(S, 4, True)),
        ("what did the alerted bid show", q.WhatItMeans(Call.parse("3S"), E, 3)),
        ("is 1D-1S-2H forcing?", q.WhatItWouldMean(calls("1D P 1S P 2H"), is_it=("forcing",))),
        ("can e/w make three no trumps", q.CanMake(bid("3NT"), Side.EW)),
        ("could EW have made a slam", q.CanMakeGame(Side.EW, slam=True)),
        ("how many tricks can south make in notrump", q.Tricks(S, Strain.NOTRUMP)),
        ("what went wrong on board 2", q.OnBoard("2", q.WhatWentWrong())),
        ("board 7, closed room", q.Show("7", "closed")),
        ("12", q.Show("12")),
        ("back", q.Show(step=-1)),
        ("killing lead against 4H by west", q.Leads(bid("4H"), W)),
        ("does 4S make on a trump lead", q.IfLed("trump", bid("4S"))),
        ("lead advice assuming south 12-14", q.WhatToLead(assuming="south 12-14")),
        ("in with the DA, what should east return", q.WhatToPlay(7, E)),
        ("cards at trick 3", q.CardValues(3)),
        ("what if west plays a low club at trick 2", q.IfPlayed(Card.parse("C2"), W, 2)),
        ("what did west throw on the second trump", q.CardsPlayed(4, W, None, "discard")),
        ("who held the diamond queen", q.WhoHolds((Card.parse("DQ"),))),
        (
            "AKJxx opp xxxx for 5 tricks with 8 and 12 vacant places",
            q.SuitCombination("AKJXX", "XXXX", 5, None, (8, 12)),
        ),
        ("dummy has AJ9, I have 432, I need two tricks", q.SuitCombination("AJ9", "432", 2)),
        ("how to play AKJ opposite a void", q.SuitCombination("AKJ", "void")),
        ("how do 4 cards split with 8 and 12 vacant places", q.Odds(4, None, (8, 12))),
        (
            "west has 6 spades and east 1, who has the club queen, by the odds",
            q.HonourPlace((7, 12), ("West", "East")),
        ),
        (
            "I need a finesse and a 3-2 break, what are my chances",
            q.CombinedOdds(("finesse", (3, 2)), 2),
        ),
        ("what odds does a small slam need at pairs", q.NeededOdds(Zone.SMALL_SLAM, None, True)),
        ("3NT doubled two off, vul, what's the score", q.Score(bid("3NTX"), 7, True)),
        ("what would it have scored undoubled", q.Score(bid("4S"), 7, declarer=N)),
        ("three down redoubled non vul costs what", q.Undertricks(3, Risk.REDOUBLED, False)),
        ("we got +140 and our teammates +50, imps?", q.Swing(140, -50, with_teammates=True)),
        ("imps for -100 vs +620", q.Swing(-100, 620)),
        ("lost by 9 imps over 8 boards, how many VPs", q.VictoryPoints(-9, 8)),
        ("quick tricks for east", q.HandMeasures(("quick_tricks",), E)),
        ("deal 4 boards with north 20+, seed 9", q.Practice("north 20+", 4, 9)),
        ("boards of De Wick", q.BoardsOf("de wick")),
        ("what's a moysian?", q.LookUp(("Moysian fit",))),
    ],
)
async def test_a_message_comes_to_its_query(text, query):
    assert (await understood(text)).query == query


@pytest.mark.parametrize(
    ("text", "holders"),
    [
        ("swap the king and queen of clubs, what do EW make in hearts", {"CK": W, "CQ": N}),
        ("what if south had the DA", {"DA": S, "D6": E}),
        ("say the CK was with south and north had the ten", {"CK": S, "CT": N}),
        ("exchange the east and west hands, does 4H make", {"HA": E, "HQ": W}),
        ("what if hearts were 2-2", {"H3": N, "H6": S}),
    ],
)
async def test_a_what_if_moves_the_cards_of_a_copy(text, holders):
    board = (await understood(text)).board
    assert {card: board.deal.holder(Card.parse(card)) for card in holders} == holders
    assert board.deal.is_complete
    assert not board.play


async def test_a_supposed_call_or_vulnerability_changes_the_board():
    pushed = await understood("if they bid 5H should NS go on to 5S")
    assert pushed.board.auction.calls == calls("P 1H 2S 3S 4S 5H")
    assert str((await understood("what is par at game all")).board.vulnerability) == "All"


@pytest.mark.parametrize(
    ("messages", "whole"),
    [
        (
            ("how many tricks can EW take in hearts", "and in clubs?"),
            "how many tricks can EW take in clubs",
        ),
        (("who won trick 8", "and the next one"), "who won trick 9"),
        (("who has the DA", "what about the queen"), "who has the DQ"),
        (("score 2D making vul", "and doubled?"), "score 2DX making vul"),
        (("what should east lead", "and at matchpoints?"), "what should east lead at matchpoints"),
        (
            ("what do I open with K94 J6 A873 K852", "what if I had the ♠Q?"),
            "what do I open with KQ9 J6 A873 K852",
        ),
        (
            ("RHO opens 1D, what do I bid?", "92 AQ1085 K74 K63"),
            "RHO opens 1D, what do I bid with 92 AQ1085 K74 K63",
        ),
        (
            ("what do I lead from Q10852 J4 K73 964", "1NT-3NT"),
            "what do I lead from Q10852 J4 K73 964 after 1NT-3NT",
        ),
        (
            ("what do I open with AK942 J6 Q73 K8", "AK942 J6 Q73 K85"),
            "what do I open with AK942 J6 Q73 K85",
        ),
        (("where did I go wrong", "I was West"), "where did west go wrong"),
        (("what did I hold", "west"), "what did west hold"),
        (("I was East", "what did partner hold"), "what did west hold"),
        (
            ("what do I open with AK942 J6 Q73 K85", "how many losers is that"),
            "LTC of AK942 J6 Q73 K85",
        ),
        (("what do I open with AK942 J6 Q73 K85", "what did west hold"), "what did west hold"),
    ],
)
async def test_a_conversation_comes_to_the_same_as_one_whole_message(messages, whole):
    assert (await understood(*messages)).gist == (await understood(whole)).gist


async def test_a_system_holds_for_one_message_unless_it_is_what_we_play():
    assert (await understood("what does 1NT show in acol")).system is System.ACOL
    assert (await understood("what does 1NT show in acol", "par")).system is None
    assert (await understood("we play acol", "par")).system is System.ACOL


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("what's the weather like in Leeds", NotUnderstoodError, "only know about bridge"),
        ("are that pair cheating?", NotUnderstoodError, "directors"),
        ("what do I open with AK942 J6 Q73 K8", IncompleteError, "12 cards"),
        ("what do I lead from Q10852 J4 K73 964", IncompleteError, "auction"),
        ("what does 2S-1NT mean", IllegalError, "not higher"),
        ("par " * 1001, LimitError, "4,000"),
    ],
)
async def test_what_cannot_be_answered_says_why(text, error, words):
    with pytest.raises(error, match=words):
        await understood(text, board=False)


async def test_a_pasted_link_or_diagram_is_opened():
    link = "".join(formats.write(BOARDS[1:2], "lin")).strip()
    diagram = "\n".join(
        f"{seat.label}\n" + "\n".join(f"{suit.symbol} {hand.holding(suit)}" for suit in Suit)
        for seat, hand in BOARDS[1].deal.known.items()
    )
    for deal in (link, diagram):
        talk = Engine().conversation()
        assert (await talk.understand(f"{deal}\nwhat is par here?")).query == q.WhatIsPar()
        assert talk.board.deal == BOARDS[1].deal


async def test_why_gives_the_working_that_the_answer_held_back():
    async with Engine(solvers=1) as engine:
        talk = engine.conversation(seconds=0)
        answer = await talk.ask("what do I open with AK942 J6 Q73 K85")
        why = await talk.ask("why?")
    assert (answer.headline, answer.tables) == ("You should bid 1♠.", ())
    assert why.tables[0].rows[0][0] == "1♠"


def test_each_example_is_of_its_own_kind_and_every_query_has_an_answerer():
    kinds = {each: name for name, kind in KINDS.items() for each in kind.examples}
    assert {each: next(iter(kinds_of(lift(each)))) for each in kinds} == kinds

    queries = {getattr(q, name) for name in q.__all__} & set(q.Query.__subclasses__())
    assert {query.__name__ for query in queries - {q.OnBoard}} == set(ANSWERERS)
    for kind in ANSWERERS:
        taken = next(iter(answerer_of(kind).__annotations__.values()))
        assert kind in re.findall(r"\w+", taken)


WORDS = " ".join([*EXAMPLES, "1NT-3NT (X) pass AK942.J6.Q73.K85 swap if 0 99 void"]).split()


@given(
    st.lists(
        st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12), min_size=1, max_size=3
    )
)
async def test_jumbled_words_give_a_query_or_our_own_error(messages):
    talk = Engine().conversation(BOARDS)
    for words in messages:
        try:
            request = await talk.understand(" ".join(words))
        except KibitzError:
            continue
        assert type(request.query).__name__ in (*ANSWERERS, "OnBoard")


def test_no_message_of_a_test_set_is_trained_on():
    def plain(text):
        return re.sub("[^a-z0-9]", "", text.lower())

    files = LABELS.glob("messages/*.txt")
    taught = {
        plain(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()
    }
    shared = LABELS.parents[1] / "shared" / "questions.jsonl"
    if not shared.exists():
        pytest.skip("the club's messages are not beside this checkout, in ../shared")
    tested = {
        plain(json.loads(line)["q"]) for line in shared.read_text(encoding="utf-8").splitlines()
    }
    assert not tested & (taught | set(map(plain, EXAMPLES)))
