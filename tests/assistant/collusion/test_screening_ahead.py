from dataclasses import replace

import pytest

from assistant import ClubError
from assistant.collusion import screen
from assistant.collusion.screen import Screen
from tests import seasons

UNFIT = replace(seasons.board(9), sound=False)
BATCHES = [[seasons.played(1)], [UNFIT, seasons.played(2)], [UNFIT], [seasons.played(3)]]


def test_the_second_core_gives_each_batch_its_own_scores():
    found = list(screen.scored_ahead(enumerate(BATCHES)))
    assert found == list(enumerate(map(Screen.load().score, BATCHES)))


def test_its_death_is_explained(processes):
    def batches():
        yield from enumerate(BATCHES[:2])
        processes[0].kill()
        yield from enumerate(BATCHES[2:], 2)

    with pytest.raises(ClubError, match="The screen stopped unexpectedly"):
        list(screen.scored_ahead(batches()))
