import numpy as np
import pytest

from assistant.bridge import Deal
from lab.labels import seeded_cards
from models.tricks.features import GONE, card_features, holders_of
from models.tricks.net import (
    ARCHITECTURE,
    WEIGHTS,
    TrickNet,
    at_least,
    doubt,
    load_trick_net,
    median_tricks,
)
from models.weights import Weights, load_weights

HOLDERS = holders_of(seeded_cards("examples", range(6)))


def holders_in(text):
    return holders_of(np.array([[list(hand) for hand in Deal.parse(text).hands]], np.int8))


def test_an_ending_is_promoted_to_the_top_of_each_suit():
    holders = holders_in("N:92... 5.3.. .K..4 7...J")[0]
    assert holders[:, :4].tolist() == [[0, 3, 1, 0], [2, 1, GONE, GONE], [GONE] * 4, [3, 2, 4, 4]]
    assert (holders[:, 4:] == GONE).all()


def test_only_touching_cards_look_alike_as_leads():
    ace, king, _, jack, ten = card_features(holders_in("N:AKJ... Q.AK.. T..AK. 9...AK"))[0, :5]
    assert (ace == king).all()
    assert (king != jack).any()
    assert (jack != ten).any()


def test_a_curve_is_cut_at_the_half_tricks():
    chances = at_least(np.float32([9.5, 9.6, -4, 20]), np.float32([2, 2, 2, 200]))
    assert chances[0, 8:11] == pytest.approx([0.8808, 0.5, 0.1192], abs=1e-4)
    assert median_tricks(chances).tolist() == [9, 10, 0, 13]


def test_turning_the_table_turns_the_declarers():
    net = load_trick_net()
    turned = net.tables((HOLDERS + 1) % 4)
    assert turned == pytest.approx(np.roll(net.tables(HOLDERS), 1, axis=2), abs=1e-3)


def test_renaming_the_suits_renames_the_strains():
    net, order = load_trick_net(), [2, 0, 3, 1]
    renamed = net.tables(HOLDERS[:, order])
    assert renamed == pytest.approx(net.tables(HOLDERS)[:, [*order, 4]], abs=1e-3)


def test_a_deal_gets_the_same_answer_in_any_batch():
    net, holders = load_trick_net(), holders_of(seeded_cards("examples", range(170)))
    strains = np.arange(170) % 5
    assert net.tables(holders)[-1] == pytest.approx(net.tables(holders[-1:])[0], abs=1e-3)
    alone = net.leads(holders[-1:], strains[-1:])[0]
    assert net.leads(holders, strains)[-1] == pytest.approx(alone, abs=1e-3)


def test_more_steps_go_only_to_the_rows_in_doubt():
    net, holders = load_trick_net(), holders_of(seeded_cards("examples", range(30)))
    hasty = Weights(load_weights(WEIGHTS, ARCHITECTURE).arrays, {**net.card, "sure_enough": []})
    first, last = TrickNet(hasty).tables(holders), net.tables(holders)
    is_sure = doubt(first) <= net.card["sure_enough"][0]
    assert 0.1 < is_sure.mean() < 0.9
    assert last[is_sure] == pytest.approx(first[is_sure], abs=1e-3)
    assert doubt(last[~is_sure]).mean() < doubt(first[~is_sure]).mean()


def test_a_rough_glance_is_the_first_answer_and_some_cards_cost_what_they_do_among_all():
    net, strains, cards = load_trick_net(), np.arange(6) % 5, np.array([40, 3, 17])
    hasty = Weights(load_weights(WEIGHTS, ARCHITECTURE).arrays, {**net.card, "sure_enough": []})
    rough = net.leads(HOLDERS, strains, cards, is_rough=True)
    assert rough == pytest.approx(TrickNet(hasty).leads(HOLDERS, strains)[:, cards], abs=1e-3)
    assert rough != pytest.approx(net.leads(HOLDERS, strains, cards), abs=1e-3)


def test_the_weights_are_small_and_never_saw_the_held_out_deals():
    assert WEIGHTS.stat().st_size < 10_000_000
    card = load_trick_net().card
    series = {name.split(".")[0] for name in [*card["deals"], *card["start"]["deals"]]}
    assert series
    assert series.isdisjoint({"test", "validation"})
