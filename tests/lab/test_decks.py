import pytest

from assistant.errors import UnreadableError
from lab.tricks import decks
from models.training.trick_lessons import UNKNOWN

WEST, NORTH = "AK2.AT8764.2.764", "T964.J5.QJT8.AJ2"
EAST, SOUTH = "QJ85.K93.64.KT53", "73.Q2.AK9753.Q98"
HELD_OUT = "N:AK982.Q854..AKT7 T74.AKT.9874.843 QJ653.J96.3.J965 .732.AKQJT652.Q2"


def test_a_line_of_north_souths_tricks_becomes_each_declarers(tmp_path):
    line = f"{WEST} {NORTH} {EAST} {SOUTH}:56781234AAAA00009999\r\n"
    (tmp_path / "sol100000.txt").write_bytes(line.encode())
    found = decks.random_tables(tmp_path)
    assert found.tricks.tolist() == [
        [2, 12, 4, 10],
        [10, 3, 10, 3],
        [0, 13, 0, 13],
        [9, 4, 9, 4],
        [6, 8, 8, 6],
    ]
    assert found.has_trumps.tolist() == [True] * 4 + [False]
    assert found.holders[0, 0].tolist() == [3, 3, 1, 1, 0, 0, 1, 2, 0, 1, 0, 2, 3]


def test_a_played_deal_gives_one_table_and_its_leads_unless_it_is_held_out(tmp_path):
    def record(deal):
        leads = "FUT 2 0 0 14 2 8192 0 9 7 "  # the ace, which the king equals, and the two
        return f'PBN 0 0 0 3 "{deal}" \n{leads}\nTABLE {"5 8 " * 10}\nPAR "" \n'

    deal = f"W:{WEST} {NORTH} {EAST} {SOUTH}"
    (tmp_path / "masterDD.txt").write_text("".join(map(record, [deal, HELD_OUT, deal])))
    tables, leads = decks.played_tables_and_leads(tmp_path)
    assert tables.tricks.tolist() == [[5, 8, 5, 8]] * 5
    assert leads.tricks.tolist() == [[UNKNOWN, UNKNOWN, 4, UNKNOWN]]
    assert leads.lead_costs[0, 0].tolist() == [0, 0, *[UNKNOWN] * 10, 2]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(UnreadableError, match=r"lacks sol100000\.txt"):
        decks.random_tables(tmp_path)
