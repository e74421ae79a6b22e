"""A new format that somebody forgot to list must not seem to work."""

import datetime
import pkgutil
from dataclasses import replace
from importlib import import_module

import pytest

from assistant import formats
from assistant.bridge import Board
from assistant.formats import readers, recognition
from tests.seasons import played


def test_every_reader_is_listed():
    found = pkgutil.iter_modules(readers.__path__, f"{readers.__name__}.")
    modules = (import_module(each.name) for each in found)
    assert {each for each in modules if hasattr(each, "SIGN")} == set(recognition._formats())


@pytest.mark.parametrize("format", formats.WRITERS)
def test_a_writer_keeps_the_date_and_systems_or_says_that_it_does_not(format):
    board = replace(played(1), date=datetime.date(2026, 3, 17), conventions=("Acol", None))
    pieces = list(formats.converted([board], format))
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    [again] = (each for each in formats.read([text]) if isinstance(each, Board))
    kept = (again.date, again.conventions) == (board.date, board.conventions)
    assert kept or isinstance(pieces[-1], formats.Notice)
