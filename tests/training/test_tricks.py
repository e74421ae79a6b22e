import json
from dataclasses import asdict, replace
from itertools import islice

import numpy as np
import pytest
import torch

from lab.labels import LabelFile
from models.training.trick_lessons import Examples, Lesson
from models.training.trick_net import ForwardPass, Shape, trick_surprise
from models.training.trick_trainer import FURTHER, Recipe, Trainer
from models.tricks.features import card_features, holding_features
from models.tricks.net import ARCHITECTURE, at_least, load_trick_net
from models.weights import WeightsError, load_weights, save_weights
from tests.lab.running import LABELS, lab, labels_in

TINY = Recipe(
    Shape(8, 16, 16, 8, layers=2, steps=3),
    batches=150,
    rows_at_step=(16, 16, 8),
    sure_enough=(-1, -1),
)


@pytest.fixture(scope="module")
def lessons():
    tables = Examples.of_tables(*LabelFile.at(LABELS / "validation.tables").read(most=40))
    leads = Examples.of_leads(*LabelFile.at(LABELS / "endings-a.leads9").read(most=40))
    return [Lesson(tables, 1, cards_kept=9), Lesson(leads, 1, cards_kept=13)]


@pytest.fixture(scope="module")
def trained(lessons):
    trainer = Trainer(TINY, lessons)
    return trainer, list(trainer.run())


def test_training_lowers_the_loss(trained):
    assert np.mean(trained[1][-10:]) < 0.8 * np.mean(trained[1][:10])


def test_a_run_can_start_from_earlier_weights(trained, lessons):
    further = Trainer(TINY, lessons, trained[0].arrays())
    assert next(further.run()) < 0.8 * trained[1][0]


def test_numpy_and_pytorch_agree_on_tricks_and_leads(trained, lessons, tmp_path):
    save_weights(tmp_path / "net.npz", ARCHITECTURE, trained[0].arrays(), asdict(TINY))
    arrays, rows = load_weights(tmp_path / "net.npz", ARCHITECTURE).arrays, lessons[1].examples
    parameters = {name: torch.from_numpy(array) for name, array in arrays.items()}
    features = torch.from_numpy(holding_features(rows.holders))
    twin = ForwardPass(parameters, features, torch.from_numpy(rows.has_trumps))
    for step in range(3):
        twin.step(step, TINY.shape.layers)
    curves = twin.tricks(2, torch.from_numpy(rows.sizes))
    chances = at_least(*(part.numpy() for part in curves))[..., :9]
    holdings = twin.part(torch.arange(0), torch.arange(len(rows)))
    cards = torch.from_numpy(card_features(rows.holders))
    costs = twin.lead_costs(holdings, torch.from_numpy(rows.holders), cards).sigmoid().sum(-1)

    net = load_trick_net(tmp_path / "net.npz")
    more_than, found = net.glance(rows.holders, np.where(rows.has_trumps, 0, 4))
    assert more_than[..., :9] == pytest.approx(chances, abs=1e-4)
    assert found == pytest.approx(costs.numpy(), abs=1e-3)


def test_the_loss_is_the_surprise_under_the_predicted_curve():
    more_than = at_least(np.float32([11.2]), np.float32([0.7]))[0]
    centre, sharpness, sizes = torch.tensor([[11.2]]), torch.tensor([[0.7]]), torch.tensor([13])
    chances = [
        (-trick_surprise(centre, sharpness, torch.tensor([[n]]), sizes)[0]).exp() for n in range(14)
    ]
    assert np.array(chances) == pytest.approx(-np.diff([1, *more_than, 0]), abs=1e-6)


def test_a_resumed_run_ends_where_an_unbroken_one_does(trained, lessons, tmp_path):
    first, second = Trainer(TINY, lessons), Trainer(TINY, lessons)
    list(islice(first.run(), 125))
    first.save(tmp_path / "run.checkpoint")
    second.resume(tmp_path / "run.checkpoint")
    assert list(second.run()) == trained[1][125:]
    assert (second.arrays()["role"] == trained[0].arrays()["role"]).all()


def test_the_weights_are_the_mean_over_the_last_batches(lessons):
    plain, averaging = (Trainer(replace(TINY, batches=8, averaged=n), lessons) for n in (0, 0.5))
    each = [plain.arrays()["tricks.out"] for _ in plain.run()]
    list(averaging.run())
    assert averaging.arrays()["tricks.out"] == pytest.approx(np.mean(each[4:], axis=0), rel=1e-4)


def test_a_checkpoint_of_another_recipe_is_refused(trained, lessons, tmp_path):
    trained[0].save(tmp_path / "run.checkpoint")
    with pytest.raises(WeightsError, match="other settings"):
        Trainer(replace(TINY, seed=1), lessons).resume(tmp_path / "run.checkpoint")


def test_the_recipe_for_further_training_made_the_shipped_weights():
    recipe, card = json.loads(json.dumps(asdict(FURTHER))), load_trick_net().card
    assert {setting: card[setting] for setting in recipe} == recipe


def test_the_command_writes_weights_that_record_their_making(tmp_path):
    path = tmp_path / "net.npz"
    report = lab("train-tricks", labels_in(tmp_path), "-o", path, "--batches", 2, "--seed", 3)
    assert "Exact, notrump" in report
    card = load_trick_net(path).card
    assert (card["seed"], card["batches"], card["deals"]["endings-a.leads9"]) == (3, 2, 100)
    assert 0 < card["validation"]["exact_suit"] < 0.5
