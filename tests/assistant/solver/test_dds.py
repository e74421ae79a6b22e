import pytest

from assistant.bridge import SEATS, Deal, Strain
from assistant.errors import IncompleteError
from assistant.solver.dds import solve_leads, solve_tables

DEAL = Deal.parse("N:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432")


def test_a_table_lists_declarers_within_strains():
    (table,) = solve_tables([DEAL])
    assert [table[seat, Strain.NOTRUMP] for seat in SEATS] == [13, 0, 13, 0]
    assert solve_tables([]) == []


def test_every_card_of_an_ending_is_valued_as_a_lead():
    leads = solve_leads(Deal.parse("N:AQ... KJ... 32... 5.2.."), Strain.HEARTS)
    assert {str(card): tricks for card, tricks in leads.items()} == {
        "SA": 1,
        "SQ": 2,  # the ace is then ruffed
        "SK": 1,
        "SJ": 1,
        "S3": 1,
        "S2": 1,
        "S5": 1,
        "H2": 1,
    }


def test_missing_cards_never_reach_the_solver():
    with pytest.raises(IncompleteError):
        solve_tables([Deal.parse("N:A... K... Q... J...")])
    with pytest.raises(IncompleteError):
        solve_leads(Deal.parse("N:A... - Q... -"), Strain.NOTRUMP)
