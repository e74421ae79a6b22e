import json
from dataclasses import asdict, replace
from itertools import islice

import numpy as np
import pytest
import torch

from lab.labels import LabelFile
from models.training.trick_lessons import Examples, Lessons
from models.training.trick_net import ForwardPass, Shape, trick_loss
from models.training.trick_trainer import Recipe, Trainer
from models.tricks.features import card_features, holding_features
from models.tricks.net import ARCHITECTURE, at_least, load_trick_net
from models.weights import WeightsError, load_weights, save_weights
from tests.lab.running import LABELS, lab, labels_in

TINY = Recipe(Shape(8, 16, 16, 8, layers=2, steps=2), batches=60, batch_rows=32)


@pytest.fixture(scope="module")
def lessons():
    return Lessons(
        Examples.of_tables(*LabelFile.at(LABELS / "validation.tables").read(most=40)),
        Examples.of_leads(*LabelFile.at(LABELS / "validation.leads13").read(most=40)),
        Examples.of_leads(*LabelFile.at(LABELS / "endings-a.leads9").read(most=40)),
    )


@pytest.fixture(scope="module")
def trained(lessons):
    trainer = Trainer(TINY, lessons)
    return trainer, list(trainer.run())


def test_training_lowers_the_loss(lessons):
    # The whole schedule lightens the loss on leads, so it would fall with nothing learned.
    losses = list(Trainer(replace(TINY, schedule=TINY.schedule[:1]), lessons).run())
    assert np.mean(losses[-10:]) < 0.8 * np.mean(losses[:10])


def test_numpy_and_pytorch_agree_on_tricks_and_leads(trained, lessons, tmp_path):
    save_weights(tmp_path / "net.npz", ARCHITECTURE, trained[0].arrays(), asdict(TINY))
    arrays, rows = load_weights(tmp_path / "net.npz", ARCHITECTURE).arrays, lessons.leads
    parameters = {name: torch.from_numpy(array) for name, array in arrays.items()}
    features = torch.from_numpy(holding_features(rows.holders))
    twin = ForwardPass(parameters, TINY.shape, features, torch.from_numpy(rows.has_trumps))
    chances = at_least(*(part.numpy() for part in twin.tricks(torch.from_numpy(rows.sizes))))
    cards = torch.from_numpy(card_features(rows.holders))
    costs = twin.lead_costs(torch.from_numpy(rows.holders), cards).sigmoid().sum(-1).numpy()
    best = np.take_along_axis(chances.sum(-1), (rows.holders.reshape(-1, 52) - 1) % 4, axis=1)

    net = load_trick_net(tmp_path / "net.npz")
    strains = np.where(rows.has_trumps, 0, 4)
    assert net.tables(rows.holders)[range(len(rows)), strains] == pytest.approx(chances, abs=1e-4)
    assert net.leads(rows.holders, strains) == pytest.approx(np.minimum(best + costs, 13), abs=1e-3)


def test_the_loss_is_the_surprise_under_the_predicted_curve():
    more_than = at_least(np.float32([11.2]), np.float32([0.7]))[0]
    centre, sharpness, sizes = torch.tensor([[11.2]]), torch.tensor([[0.7]]), torch.tensor([13])
    chances = [
        (-trick_loss(centre, sharpness, torch.tensor([[n]]), sizes)).exp() for n in range(14)
    ]
    assert np.array(chances) == pytest.approx(-np.diff([1, *more_than, 0]), abs=1e-6)


def test_a_resumed_run_ends_where_an_unbroken_one_does(trained, lessons, tmp_path):
    first, second = Trainer(TINY, lessons), Trainer(TINY, lessons)
    list(islice(first.run(), 25))
    first.save(tmp_path / "run.checkpoint")
    second.resume(tmp_path / "run.checkpoint")
    assert list(second.run()) == trained[1][25:]


def test_a_checkpoint_of_another_recipe_is_refused(trained, lessons, tmp_path):
    trained[0].save(tmp_path / "run.checkpoint")
    with pytest.raises(WeightsError, match="other settings"):
        Trainer(replace(TINY, seed=1), lessons).resume(tmp_path / "run.checkpoint")


def test_the_default_recipe_made_the_shipped_weights():
    recipe, card = json.loads(json.dumps(asdict(Recipe()))), load_trick_net().card
    assert {setting: card[setting] for setting in recipe} == recipe


def test_the_command_writes_weights_that_record_their_making(tmp_path):
    path = tmp_path / "net.npz"
    report = lab("train-tricks", labels_in(tmp_path), "-o", path, "--batches", 2, "--seed", 3)
    assert "Exact, notrump" in report
    card = load_trick_net(path).card
    assert (card["seed"], card["batches"], card["deals"]["endings-a.leads9"]) == (3, 2, 100)
    assert 0 < card["validation"]["exact_suit"] < 0.5
