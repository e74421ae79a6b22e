import datetime
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from assistant import ClubError, Engine, Level
from assistant.bridge import DECK, SEATS, Card, Contract, Deal, Hand, Position, Seat, Strain
from assistant.demo.season import sessions
from assistant.events import Event, ranking
from assistant.human.robot_bidding import CountedHand, bid
from assistant.human.robot_play import play_out

TODAY = datetime.date(2026, 3, 19)


def dealt(seed):
    pack = Random(seed).sample(DECK, 52)
    return Deal(tuple(Hand.of(pack[seat::4]) for seat in SEATS))


def auction_of(deal):
    return bid(Seat.NORTH, [CountedHand.of(hand) for hand in deal.hands], [0] * 4)


def swapped(deal, one, other):
    hands = deal.known
    return Deal.of({**hands, one: hands[other], other: hands[one]})


async def test_only_the_planted_pair_is_flagged(tmp_path, kibitz_home):
    engine = Engine()
    demo = await engine.demo(tmp_path / "demo", today=TODAY)
    first, *others = (await engine.club(demo.db).suspects()).standings
    assert (first.players, first.level) == (demo.planted, Level.REVIEW)
    assert [each.level for each in others] == [Level.NORMAL] * 11
    assert not kibitz_home.exists()

    latest = await engine.read(demo.latest)
    assert not latest.remarks
    assert {(b.date, b.sound, b.warnings) for b in latest.boards} == {
        (datetime.date(2026, 3, 17), True, ())
    }
    assert all(len(board.play) == 52 for board in latest.boards if board.contract)
    event = Event.of(latest.boards)
    assert (event.tables, len(event.travellers), len(ranking(event).standings)) == (6, 24, 12)


async def test_a_folder_with_anything_in_it_is_left_alone(tmp_path):
    (tmp_path / "club.db").write_text("real")
    with pytest.raises(ClubError, match="not empty"):
        await Engine().demo(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["real"]


def test_the_seed_alone_decides_the_boards_and_the_results_are_believable():
    [boards], [later] = (sessions(3, TODAY + datetime.timedelta(days), 1) for days in (0, 30))
    assert boards == [replace(board, date=boards[0].date) for board in later]
    made = [board.tricks >= board.contract.tricks_needed for board in boards if board.contract]
    assert 0.5 < sum(made) / len(made) < 0.85


@pytest.mark.parametrize(
    ("north", "south", "calls"),
    [
        ("AQ3.KJ4.KQ52.J83", "K8642.A73.84.K92", "1NT 2H 2S 3NT"),
        ("AQ32.KJ4.KQ5.J83", "K864.A73.84.KQ92", "1NT 2C 2S 4S"),
        ("AQ932.K4.KJ52.83", "K86.Q973.84.Q952", "1S 2S"),
    ],
)
def test_the_bidder_is_natural(north, south, calls):
    silent = CountedHand(0, (4, 3, 3, 3), (0,) * 4)
    hands = [CountedHand.of(Hand.parse(north)), silent, CountedHand.of(Hand.parse(south)), silent]
    assert " ".join(map(str, bid(Seat.NORTH, hands, [0] * 4).calls[:-3:2])) == calls


def test_every_deal_is_bid_to_a_legal_end_at_sensible_levels():
    contracts = [auction_of(dealt(seed)).contract for seed in range(1500)]
    levels = Counter(contract.level for contract in contracts if contract)
    assert all(levels[level] > 100 for level in (1, 2, 3, 4))
    assert 10 < levels[6] < 100


def test_a_call_changes_only_after_a_player_with_other_cards_has_called_otherwise():
    for seed in range(200):
        before, after = auction_of(dealt(seed)), auction_of(swapped(dealt(seed), 2, 3))
        changes = [
            n for n, (a, b) in enumerate(zip(before.calls, after.calls, strict=False)) if a != b
        ]
        assert not changes or before.caller(changes[0]) in (Seat.SOUTH, Seat.WEST)


@pytest.mark.parametrize("strain", [Strain.SPADES, Strain.NOTRUMP])
def test_a_card_is_legal_and_does_not_depend_on_hidden_hands(strain):
    """South declares. Two cards change places between South and East, which West cannot see."""
    for seed in range(25):
        deal = dealt(seed)
        hands, lead = deal.known, Card(max(deal[Seat.WEST]))
        mine, theirs = (min(hands[seat]) for seat in (Seat.SOUTH, Seat.EAST))
        moved = {s: Hand(hands[s].mask ^ 1 << mine ^ 1 << theirs) for s in (Seat.SOUTH, Seat.EAST)}
        other = Deal.of(hands | moved)
        play, tricks = play_out(deal, Contract(3, strain), Seat.SOUTH, lead)
        again, _ = play_out(other, Contract(3, strain), Seat.SOUTH, lead)
        start = Position(deal, strain, Seat.WEST)
        assert start.after(*play).tricks_won(Seat.SOUTH) == tricks
        first = next(n for n in range(52) if play[n] != again[n])
        assert start.after(*play[:first]).to_play is not Seat.WEST
