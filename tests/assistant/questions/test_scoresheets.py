from dataclasses import replace

import pytest

from assistant import Engine, IncompleteError
from assistant.bridge import Deal
from assistant.events import Event, par_boards
from assistant.events.scoresheet import Scoresheet
from tests import seasons


def test_one_table_is_measured_against_par():
    event = Event.of([seasons.board(1), replace(seasons.board(2), tricks=8)])
    pars = dict.fromkeys(par_boards(event), 400)
    defenders, declarers = Scoresheet.against_par(event, pars).entries
    assert (defenders.names, defenders.average) == (("Ember", "Wick"), 5)
    assert [(each.line.board.number, each.award) for each in declarers.results] == [
        ("2", -10),
        ("1", 0),
    ]


async def test_travellers_come_even_when_nobody_can_be_ranked():
    sheets = Engine().scoresheets([replace(seasons.board(1), deal=Deal())])
    assert len((await anext(sheets)).event.travellers) == 1
    with pytest.raises(IncompleteError, match=r"two tables.*Par needs all four hands"):
        await anext(sheets)
