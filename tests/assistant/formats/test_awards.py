import dataclasses

import pytest

from assistant.bridge import Board
from assistant.events import Event, ranking
from assistant.formats import WRITERS, awards, write
from tests.assistant.formats.samples import CASES, board, boards, everything

SESSION = (CASES / "average-plus.xml").read_text()
TABLE = (CASES / "individual-score-table.pbn").read_text()
PLAYED = (CASES / "day-first-date.pbn").read_text()
SPELLINGS = ["A6040", "A+-", "A+/A-", "Ave+/Ave-", "AVE+", "Average plus", "60%-40%", "60/40"]


def percentages(found):
    return {str(each.pair): each.average for each in ranking(Event.of(found)).standings}


@pytest.mark.parametrize("text", [*SPELLINGS, "NS 60% EW 40%", "EW 40%", "A60/A40", "60,0%"])
def test_average_plus_has_many_spellings(text):
    assert awards.is_adjusted(text)
    assert awards.percentages_of(text) == (60, 40)


@pytest.mark.parametrize("text", ["4S", "AP", "All pass", "W", "450", "-50", "NS 50", "+1", "="])
def test_a_result_is_no_award(text):
    assert awards.percentages_of(text) is None


@pytest.mark.parametrize("text", SPELLINGS)
def test_an_award_counts_in_the_ranking(text):
    found = percentages(boards(SESSION.replace("A6040", text)))
    assert (found["Elder & Fern"], found["Alder & Birch"]) == (30, 93.75)


@pytest.mark.parametrize("text", ["W", "60% 420, 40% -50"])
def test_a_weighted_score_is_worth_its_matchpoints(text):
    points = "<NS_MATCH_POINTS>3</NS_MATCH_POINTS><EW_MATCH_POINTS>1</EW_MATCH_POINTS>"
    assert boards(SESSION.replace("A6040</SCORE>", f"{text}</SCORE>{points}"))[-1].awarded == (
        75,
        25,
    )


def test_an_average_gives_way_to_the_matchpoints_of_a_split_score():
    points = "</SCORE><NS_MATCH_POINTS>{}</NS_MATCH_POINTS><EW_MATCH_POINTS>{}</EW_MATCH_POINTS>"
    text = SESSION.replace("-110</SCORE>", "-110" + points.format(3.5, 0.5))
    text = text.replace("A6040</SCORE>", "A5050" + points.format(2, 1))
    assert boards(text)[-1].awarded == (50, 25)


def test_a_score_without_a_contract_is_ranked():
    found = boards(SESSION.replace("A6040", "100"))
    assert (found[-1].bare_score, percentages(found)["Elder & Fern"]) == (100, 50)


def test_each_side_of_a_score_table_has_its_own_award():
    text = TABLE.replace('6S   N 12 HK  "980"      -', '- - - - "A+" "A+"')
    assert [each.awarded for each in boards(text)] == [None, (60, 60)]


def test_a_score_tag_may_be_an_award():
    found = board(PLAYED.replace("NS 50", "NS 40%"))
    assert (found.awarded, found.score_ns) == ((40, 60), None)


def test_bbo_files_keep_their_awards():
    assert boards(CASES / "bbo-extractor.csv")[-1].awarded == (50, 50)
    match = (CASES / "closed-room-wrong-names.lin").read_text().replace("4SN=", "A-+")
    assert [each.awarded for each in boards(match)] == [None, (40, 60)]


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("awarded", [(60.0, 60.0), (37.5, 62.5), None])
def test_the_play_is_never_scored_in_place_of_an_award(format, awarded):
    warnings = boards(SESSION)[-1].warnings
    played = board(CASES / "full-play-no-claim.lin")
    ruled = dataclasses.replace(played, tricks=None, awarded=awarded, warnings=warnings)
    assert board("".join(write([ruled], format))) == ruled


@pytest.mark.parametrize("format", ["pbn", "csv", "jsonl"])
def test_a_bare_score_reads_back(format):
    original = boards(SESSION.replace("A6040", "-100"))[-1]
    assert board("".join(write([original], format))) == original


def test_results_without_cards_are_ranked():
    found = [b for b in everything(CASES / "results-without-cards.pbn") if isinstance(b, Board)]
    assert [p.federation_id for p in found[0].players] == ["1001", "1003", None, "1004"]
    imps = percentages(found)  # against a datum of 720
    assert (imps["Tansy & Yarrow"], imps["Nettle & Sorrel"]) == (6, -7)
