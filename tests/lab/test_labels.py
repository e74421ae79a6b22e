import lzma

import numpy as np
import pytest

from assistant.bridge import STRAINS
from assistant.errors import UnreadableError
from assistant.solver.dds import solve_leads
from lab.labels import LabelFile, deals_of, read_solved, seeded_cards, training_files
from models.tricks.features import holders_of
from models.tricks.net import doubt, load_trick_net
from tests.lab.running import LABELS, lab

SOLVED = (
    "N:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432 0123456789ABCD012345"
)


def test_a_series_always_deals_the_same_cards():
    (deal,) = deals_of(seeded_cards("test", range(1)))
    assert str(deal) == "N:A853.2.AKJ52.A96 KJ.KT8.Q8763.QJ7 T4.AQJ94.T4.K432 Q9762.7653.9.T85"


def test_an_ending_is_part_of_the_whole_deal():
    (whole,), (ending,) = (deals_of(seeded_cards("any", range(7, 8), size)) for size in (13, 5))
    for part, hand in zip(ending.hands, whole.hands, strict=True):
        assert len(part) == 5
        assert set(part) < set(hand)


@pytest.mark.parametrize("name", ["test.tables", "validation.leads13", "endings-a.leads9"])
def test_the_kept_labels_are_what_the_solver_gives(name, tmp_path):
    again = LabelFile.at(tmp_path / name)
    assert list(again.extend(2)) == [2]
    assert (LABELS / name).read_bytes().startswith(again.path.read_bytes())


def test_the_best_leads_agree_with_the_tables():
    _, leads = LabelFile.at(LABELS / "validation.leads13").read()
    _, tables = LabelFile.at(LABELS / "validation.tables").read(most=len(leads))
    deals = np.arange(len(leads))
    assert (np.roll(leads.min(axis=2), -1, axis=1) == tables[deals, deals % 5]).all()


def test_hard_deals_are_more_in_doubt_than_others_and_keep_their_own_results(tmp_path):
    file, strains = LabelFile.at(tmp_path / "short.hard6"), np.arange(40) % 5
    list(file.extend(40))
    cards, tricks = file.read()
    hard, plain = (
        doubt(load_trick_net().glance(holders_of(each), strains, is_rough=True)[0]).mean()
        for each in (cards, seeded_cards("short", range(200), 6)[::5])
    )
    assert hard > 1.5 * plain
    for deal, strain, kept in zip(deals_of(cards), strains, tricks, strict=True):
        solved = solve_leads(deal, STRAINS[strain])
        assert kept.tolist() == [[solved[card] for card in hand] for hand in deal.hands]


@pytest.mark.parametrize("name", ["short.leads4", "short.hard4"])
def test_solving_carries_on_after_a_torn_write(name, tmp_path):
    file = LabelFile.at(tmp_path / name)
    assert list(file.extend(30)) == [20, 30]
    whole = file.path.read_bytes()
    file.path.write_bytes(whole[:47])
    assert file.count == 5
    assert list(file.extend(30)) == [25, 30]
    assert file.path.read_bytes() == whole


def test_held_out_series_are_never_offered_for_training(tmp_path):
    for name in ("test.tables", "validation.leads13", "train.tables", "README.md"):
        (tmp_path / name).write_bytes(bytes(26))
    assert [file.path.name for file in training_files(tmp_path)] == ["train.tables"]


def test_a_misnamed_or_missing_file_is_explained(tmp_path):
    with pytest.raises(UnreadableError, match="is not named like"):
        LabelFile.at(tmp_path / "train.leads14")
    with pytest.raises(UnreadableError, match="holds no labels"):
        LabelFile.at(tmp_path / "train.tables").read()


def test_solved_text_is_read_by_strain_then_declarer(tmp_path):
    path = tmp_path / "solved.txt.xz"
    path.write_bytes(lzma.compress(f"{SOLVED}\n".encode()))
    cards, tables = read_solved(path)
    assert str(deals_of(cards)[0]) == SOLVED[:-21]
    assert tables[0, 2].tolist() == [8, 9, 10, 11]


def test_a_bad_line_of_solved_text_is_named(tmp_path):
    path = tmp_path / "solved.txt"
    path.write_text(f"{SOLVED}\n{SOLVED[:-1]}\n")
    with pytest.raises(UnreadableError, match="line 2"):
        read_solved(path)


def test_labels_are_solved_up_to_a_count(tmp_path):
    path = tmp_path / "new" / "short.leads3"
    assert "holds 7 deals" in lab("labels", path, 7)
    assert "holds 7 deals" in lab("labels", path, 3)
    assert path.stat().st_size == 7 * 6
