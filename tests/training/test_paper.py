"""The paper's net trains in NumPy, so PyTorch's own Elman net is the one to compare it with."""

import numpy as np
import pytest
import torch

from lab.labels import LabelFile
from lab.paper import BAMBERGER, VARIANTS, train
from models.paper import ARCHITECTURE, STEPS, load_paper_nets
from models.tricks.features import NOTRUMP, holders_of
from models.weights import load_weights
from tests.lab.running import LABELS, lab, labels_in

DEALS = LabelFile.at(LABELS / "test.tables").read(most=100)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_training_lowers_the_error(variant):
    errors = train("notrump", variant, DEALS, DEALS, epochs=100, seed=0).trained
    assert errors[-1] < 0.5 * errors[0]


def elman_tricks(weights, inputs):
    layer = torch.nn.RNN(*weights["input"].shape)
    layer.load_state_dict(
        {
            "weight_ih_l0": weights["input"].T,
            "weight_hh_l0": weights["context"].T,
            "bias_ih_l0": weights["bias"],
            "bias_hh_l0": 0 * weights["bias"],
        }
    )
    _, [state] = layer(torch.from_numpy(inputs).expand(STEPS, -1, -1))
    return 13 * (state.detach() @ weights["output"] + weights["output_bias"] - 0.1) / 0.8


def test_numpy_and_pytorch_agree_on_the_saved_nets(tmp_path):
    path, holders = tmp_path / "paper.npz", holders_of(DEALS[0])
    lab("paper", labels_in(tmp_path), "--deals", 100, "--epochs", 20, "--seeds", 2, "-o", path)
    stored, chances = load_weights(path, ARCHITECTURE), load_paper_nets(path).tables(holders)
    for strain in range(5):
        kind = "notrump" if strain == NOTRUMP else "suit"
        weights = {
            name.removeprefix(f"{kind}."): torch.from_numpy(array)
            for name, array in stored.arrays.items()
        }
        tricks = elman_tricks(weights, BAMBERGER.design.encode(holders, np.full(100, strain)))
        margins = tricks.view(100, 4, 1) - (torch.arange(13) + 0.5)
        expected = (stored.card["sharpness"][kind] * margins).sigmoid()
        np.testing.assert_allclose(chances[:, strain], expected, atol=1e-4)
