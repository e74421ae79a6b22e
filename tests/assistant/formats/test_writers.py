import csv
import dataclasses
import datetime
import json

import pytest
from hypothesis import given, strategies as st

from assistant.bridge import (
    CALLS,
    DECK,
    PASS,
    SEATS,
    Alert,
    Auction,
    Board,
    Deal,
    Hand,
    Player,
    Vulnerability,
    replay,
)
from assistant.errors import IllegalError, KibitzError
from assistant.formats import WRITERS, jsonl, write
from tests.assistant.formats.samples import CASES, DEAL, board, boards, complaint, names

PLAYED = board(CASES / "full-play-no-claim.lin")
WORDS = st.text("abcXYZøŁ♠=+@'\"\\[]{};%&", min_size=1, max_size=8)


def written(found, format):
    return "".join(write(found, format))


def legal(make, *arguments):
    try:
        return make(*arguments)
    except IllegalError:
        return None


def is_legal(*play):
    return legal(replay, *play) is not None


@st.composite
def played_boards(draw):
    random = draw(st.randoms(use_true_random=True))
    cards = random.sample(DECK, 52)
    deal = Deal(tuple(Hand.of(cards[seat::4]) for seat in SEATS))
    auction = Auction(draw(st.sampled_from(SEATS)), ())
    while not auction.is_complete:
        call = random.choice([PASS, random.choice(CALLS[:3]), random.choice(CALLS)])
        auction = legal(Auction, auction.dealer, (*auction.calls, call)) or auction
    explained = sorted(draw(st.sets(st.integers(0, len(auction.calls) - 1), max_size=3)))
    alerts = tuple(Alert(at, draw(WORDS), draw(st.booleans())) for at in explained)
    play, tricks = [], None
    if auction.contract:
        table = deal, auction.contract.strain, auction.declarer.lho
        for _ in range(draw(st.sampled_from([0, 1, 6, 52]))):
            play.append(next(card for card in cards if is_legal(*table, [*play, card])))
            cards.remove(play[-1])
        tricks = sum(seat.side is auction.declarer.side for seat in replay(*table, play))
    return Board(
        deal=deal,
        number=str(draw(st.integers(1, 128))),
        dealer=auction.dealer,
        vulnerability=draw(st.sampled_from(Vulnerability)),
        players=tuple(draw(st.none() | st.builds(Player, WORDS, st.none())) for _ in SEATS),
        auction=Auction(auction.dealer, auction.calls, alerts),
        passed_out=auction.is_passed_out,
        contract=auction.contract,
        declarer=auction.declarer,
        play=tuple(play),
        tricks=tricks,
        room=draw(st.sampled_from(["Open", "Closed", None])),
    )


@given(st.lists(played_boards(), min_size=1, max_size=2))
def test_what_is_written_reads_back_the_same(originals):
    for format in WRITERS:
        assert boards(written(originals, format)) == originals, format


@pytest.mark.parametrize("format", WRITERS)
def test_three_hands_imply_the_fourth_in_every_format(format):
    three = Board(deal=Deal((*DEAL.hands[:3], None)))
    assert board(written([three], format)).deal == DEAL


@pytest.mark.parametrize("format", ["pbn", "csv", "jsonl"])
def test_event_details_ids_and_conventions_read_back(format):
    original = dataclasses.replace(
        PLAYED,
        players=(Player("Nettle", "501"), Player("Ember#123"), Player("#"), None),
        seats_known=False,
        event="##1 Pairs",
        date=datetime.date(2024, 3, 9),
        scoring="MP",
        conventions=("2/1, weak twos", "Acol"),
    )
    assert boards(written([original, PLAYED], format)) == [original, PLAYED]


@pytest.mark.parametrize("format", WRITERS)
def test_converting_never_makes_an_unsound_board_evidence(format):
    unsound = dataclasses.replace(PLAYED, sound=False, warnings=("The dealer was assumed.",))
    found = board(written([unsound], format))
    assert (found.sound, found.warnings) == (False, unsound.warnings)


@pytest.mark.parametrize("format", WRITERS)
def test_a_result_without_an_auction_reads_back(format):
    found = board(
        written([dataclasses.replace(PLAYED, auction=None, play=PLAYED.play[:1])], format)
    )
    assert (found.score_ns, found.play, found.sound) == (450, PLAYED.play[:1], True)


def test_lin_does_not_seat_a_pair_whose_seats_are_unknown():
    unseated = dataclasses.replace(PLAYED, seats_known=False)
    assert names(board(written([unseated], "lin"))) == [None] * 4


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("name", ['x"]\n\n[South "forged', "x|pn|a,b,forged,d|", 'x","forged\r\n'])
def test_a_name_cannot_forge_a_tag(format, name):
    original = dataclasses.replace(PLAYED, players=(Player(name), *PLAYED.players[1:]))
    assert names(board(written([original], format)))[1:] == names(PLAYED)[1:]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1"])
def test_a_name_cannot_be_a_spreadsheet_formula(name):
    original = dataclasses.replace(PLAYED, players=(Player(name), None, None, None))
    (row,) = csv.DictReader(write([original], "csv"))
    assert row["north"] == "'" + name.strip()


def test_pbn_starts_with_the_standards_tags_in_its_order():
    lines = written([PLAYED], "pbn").splitlines()
    assert lines[:2] == ["% PBN 2.1", "% EXPORT"]
    assert " ".join(line[1:].split()[0] for line in lines[3:18]) == (
        "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer"
        " Contract Result"
    )
    assert lines[lines.index('[Play "E"]') + 2] == "D2 DA D3 D5"


def test_the_exchange_record_always_has_its_fixed_fields():
    assert json.loads(jsonl.encode(Board(deal=Deal((DEAL.hands[0], None, None, None))))) == {
        "board": None,
        "dealer": None,
        "vulnerable": None,
        "hands": {"N": "AKJ643.92.75.KQ3", "E": None, "S": None, "W": None},
        "players": {"N": None, "E": None, "S": None, "W": None},
        "auction": [],
        "contract": None,
        "declarer": None,
        "play": [],
        "tricks": None,
        "score_ns": None,
        "warnings": [],
    }


@pytest.mark.parametrize("indent", [None, 2])
def test_json_that_is_not_a_record_a_line_is_not_taken_for_typed_text(indent):
    record = jsonl.record_of(PLAYED)
    for text in (json.dumps([record], indent=indent), json.dumps(record, indent=2)):
        assert "write one record a line" in complaint(text)


def test_an_exchange_record_from_elsewhere_is_checked_and_completed():
    record = json.loads(jsonl.encode(PLAYED))
    assert not board(json.dumps(record | {"declarer": "S"})).sound
    assert (
        board(json.dumps(record | {"contract": None, "declarer": None, "tricks": None})) == PLAYED
    )


@pytest.mark.parametrize(
    "change",
    [
        {"tricks": "9"},
        {"tricks": 14},
        {"play": [[]]},
        {"players": {"North": "x"}},
        {"dealer": None},
    ],
)
def test_a_malformed_exchange_record_raises_our_error(change):
    with pytest.raises(KibitzError):
        jsonl.decode(json.dumps(json.loads(jsonl.encode(PLAYED)) | change))
