import numpy as np
import pytest

from assistant.bridge import Deal
from lab.labels import seeded_cards
from models.paper import Design, PaperNet
from models.training.paper import Backprop, Rprop, gradients, untrained
from models.tricks.features import holders_of

DEAL = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
HOLDERS = holders_of(np.array([[list(hand) for hand in DEAL.hands]], np.int8))


def test_a_card_is_coded_by_rank_suit_and_holder():
    north, east, _, _ = Design().encode(HOLDERS, np.array([4]))
    assert north[[0, 1, 12]] == pytest.approx(0.3 * np.array([0.9, 0.8333, 0.1]), abs=1e-4)
    assert north[[13, 26, 39]] == pytest.approx([-0.5 * 0.9, 0.8 * 0.7 * 0.9, -0.8 * 0.9 * 0.9])
    assert east[13] == pytest.approx(0.5 * 0.9)


def test_trumps_take_the_place_of_spades():
    south_in_diamonds = Design().encode(HOLDERS, np.array([2]))[2]
    assert south_in_diamonds[0] == pytest.approx(0.3 * 0.9)


@pytest.mark.parametrize(
    ("points", "held", "total"), [("work", [16, 12, 8, 4], 40), ("bamberger", [28, 20, 12, 4], 64)]
)
def test_points_add_each_hands_share_from_declarer_round(points, held, total):
    honours_by_seat = np.tile(np.arange(13, dtype=np.int8) % 4, (1, 4, 1))
    east = Design(points=points).encode(honours_by_seat, np.array([4]))[1]
    assert east[52:] * total == pytest.approx(np.roll(held, -1))


@pytest.mark.parametrize(("activation", "middle"), [("tanh", 0), ("logsig", 0.5)])
def test_the_context_starts_in_the_middle_of_its_range(activation, middle):
    net = untrained(Design(activation=activation), 52, seed=0)
    assert (net.states(np.zeros((1, 52), np.float32))[0] == middle).all()


@pytest.mark.parametrize("activation", ["tanh", "logsig"])
def test_gradients_match_finite_differences(activation):
    design = Design(hidden=5, activation=activation)
    inputs = design.encode(holders_of(seeded_cards("examples", range(3))), np.arange(3))
    targets = np.linspace(0.1, 0.9, len(inputs))
    weights = {name: w.astype(float) for name, w in untrained(design, 52, seed=1).weights.items()}
    net = PaperNet(design, weights)

    def error_with(layer, place, nudge):
        nudged = PaperNet(design, {name: w.copy() for name, w in weights.items()})
        nudged.weights[layer][place] += nudge
        return np.mean((nudged.output(nudged.states(inputs)[-1]) - targets) ** 2)

    slopes = gradients(net, inputs, targets)
    for layer, w in weights.items():
        for place in np.ndindex(w.shape):
            measured = (error_with(layer, place, 1e-5) - error_with(layer, place, -1e-5)) / 2e-5
            assert slopes[layer][place] == pytest.approx(measured, abs=1e-9)


def test_rprop_heeds_signs_alone_and_rests_after_overshooting():
    rule = Rprop()
    changes = [rule({"w": np.float32([slope])})["w"].item() for slope in (5, 0.001, -9, -9, -1)]
    assert changes == pytest.approx([-0.01, -0.012, 0, 0.006, 0.0072])


def test_backprop_keeps_its_momentum():
    rule = Backprop(rate=0.1)
    changes = [rule({"w": np.float32([slope])})["w"].item() for slope in (2, 0)]
    assert changes == pytest.approx([-0.2, -0.18])
