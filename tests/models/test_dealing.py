import numpy as np

from assistant.bridge import Auction, Seat
from assistant.formats import read_auction
from assistant.human.hidden_hands import Bidding
from models.human.hands import UNKNOWN


def test_layouts_that_lack_different_cards_are_each_completed(monkeypatch):
    monkeypatch.setattr("models.human.dealing._CHUNK", 1)
    known = np.tile(np.arange(52, dtype=np.int8) % 4, (2, 1))
    known[0, :8] = known[1, 8:16] = UNKNOWN
    dealt = Bidding(Auction(Seat.NORTH, ())).sample(known, np.random.default_rng(0))
    assert (dealt == known)[known != UNKNOWN].all()
    assert [np.bincount(layout).tolist() for layout in dealt] == [[13] * 4] * 2


def test_a_layout_is_dealt_the_same_whether_or_not_others_ask_the_net_for_it(monkeypatch):
    known = np.full((40, 52), UNKNOWN, np.int8)
    known[:, ::4], known[::2, 1] = 1, 0
    bidding = Bidding(read_auction("1NT P 3NT AP", Seat.NORTH))
    together = bidding.sample(known, np.random.default_rng(0))
    monkeypatch.setattr("models.human.dealing._CHUNK", 1)
    assert (bidding.sample(known, np.random.default_rng(0)) == together).all()
    assert len(np.unique(together, axis=0)) == 40
