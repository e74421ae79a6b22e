from dataclasses import replace

import pytest

from assistant import ClubError, children
from assistant.collusion import screening_ahead
from assistant.collusion.screen import Screen
from tests import seasons

UNFIT = replace(seasons.board(9), sound=False)
BATCHES = [[seasons.played(1)], [UNFIT, seasons.played(2)], [UNFIT], [seasons.played(3)]]


def test_the_second_core_gives_each_batch_its_own_scores():
    found = list(screening_ahead.scored(enumerate(BATCHES)))
    assert found == list(enumerate(map(Screen.load().score, BATCHES)))


def test_its_death_is_explained(monkeypatch):
    start = children.Popen

    def doomed(*arguments, **options):
        (child := start(*arguments, **options)).kill()
        return child

    monkeypatch.setattr(children, "Popen", doomed)
    with pytest.raises(ClubError, match="stopped unexpectedly"):
        list(screening_ahead.scored(enumerate(BATCHES)))
