"""Our awards beside those that scoring programs wrote into real files."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import correlation
from xml.etree import ElementTree

import pytest

from assistant.bridge import Board, Side
from assistant.events import Event, Method, ranking, team_match
from assistant.events.scoring import matchpoints
from assistant.formats import read

ROUNDING = 0.0501


@pytest.fixture
def files(real_data):
    return real_data / "files"


def boards_of(path):
    return [found for found in read([path]) if isinstance(found, Board)]


@pytest.mark.parametrize(
    ("name", "method", "results", "adjusted", "differing"),
    [
        ("usebio-butler.xml", Method.BUTLER, 140, 0, []),
        # One of several equal scores on board 4 was given two matchpoints more than the others.
        ("usebio-adjusted.xml", None, 563, 4, ["4"]),
        # Board 12 was played five times, not six, and the program left it on its lower top.
        ("usebio-matchpoints.xml", None, 160, 1, ["12"] * 5),
    ],
)
def test_awards_agree_with_usebio_travellers(files, name, method, results, adjusted, differing):
    event = Event.of(boards_of(files / name), method)
    scale = 1 if method else 2 * (event.tables - 1) / 100
    printed = defaultdict(list)
    for board in ElementTree.parse(files / name).iter("BOARD"):
        for line in board.iter("TRAVELLER_LINE"):
            if not line.findtext("SCORE").startswith("A"):
                award = line.findtext("NS_BUTLER_POINTS") or line.findtext("NS_MATCH_POINTS")
                printed[board.findtext("BOARD_NUMBER")].append(float(award))
    errors = [
        (each.board.number, abs(line.awards[Side.NS] * scale - award))
        for each in event.travellers
        for line, award in zip(each.lines, sorted(printed[each.board.number])[::-1], strict=True)
    ]
    assert (len(errors), sum(len(each.rulings) for each in event.travellers)) == (results, adjusted)
    assert [number for number, error in errors if error > ROUNDING] == differing


@pytest.mark.parametrize(
    ("name", "method", "pairs", "differing"),
    [
        ("usebio-butler.xml", Method.BUTLER, 8, []),
        # 1NS had the two extra matchpoints on board 4, and 21EW paid for them.
        ("usebio-adjusted.xml", None, 42, ["1NS", "21EW"]),
        ("usebio-matchpoints.xml", None, 12, []),
    ],
)
def test_totals_agree_with_usebio_rankings(files, name, method, pairs, differing):
    event = Event.of(boards_of(files / name), method)
    standings = ranking(event).standings
    ours = {member: standing for standing in standings for member in standing.pair.members}
    errors = {}
    for pair in ElementTree.parse(files / name).iter("PAIR"):
        standing = ours[f"#{pair.findtext('PLAYER/NATIONAL_ID_NUMBER')}"]
        printed = float(pair.findtext("TOTAL_SCORE" if method else "PERCENTAGE"))
        computed = standing.average * (standing.boards if method else 1)
        errors[pair.findtext("PAIR_NUMBER")] = abs(computed - printed)
    assert len(standings) == len(errors) == pairs
    assert [number for number, error in errors.items() if error > 0.015] == differing


def test_matchpoints_agree_with_a_score_tables_frequencies(files):
    text = (files / "scoretable-fifth-friday.pbn").read_text("latin-1")
    errors = []
    for table in re.findall(r"^\[ScoreTable .*\n([^[]*)", text, re.MULTILINE):
        rows = [row.split() for row in table.splitlines() if row.strip() and "^" not in row]
        scores = [int(score) for *_, score, times in rows for _ in range(int(times))]
        won = dict(zip(scores, matchpoints(scores), strict=True))
        # This program ties each score with itself too (Ascherman), so that nobody gets 0 or 100.
        errors += [
            abs(100 * (won[int(score)] + 1) / (2 * len(scores)) - float(percent))
            for _, percent, _, score, _ in rows
        ]
    assert len(errors) == 649
    assert max(errors) < ROUNDING


def test_each_swing_agrees_with_a_matchs_running_score(files):
    path = files / "wbridge5-camrose.pbn"
    printed = re.findall(r"BEN:</b> (\d+) .*?WBridge5: </b>(\d+)", path.read_text("utf-8"))
    match = team_match(Event.of(boards_of(path)))
    leads = [0, *(int(ben) - int(wbridge5) for ben, wbridge5 in printed)]
    assert [swing.imps for swing in match.swings] == [b - a for a, b in pairwise(leads)]
    assert (len(match.swings), match.imps) == (160, (385, 397))


def test_swings_agree_with_realbridges_in_every_match_of_a_round(files):
    path = files / "realbridge-teams.pbn"
    games = path.read_text("utf-8").split("[Event ")[1:]
    matches, printed = defaultdict(list), {}
    for game, board in zip(games, boards_of(path), strict=True):
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]', game, re.MULTILINE))
        matches[frozenset([tags["HomeTeam"], tags["VisitTeam"]])].append(board)
        printed[board] = tags.get("ScoreIMP")
    swings = [s for boards in matches.values() for s in team_match(Event.of(boards)).swings]
    assert len(swings) == 149
    assert [s.imps for s in swings] == [int(printed[s.open_room].split()[1]) for s in swings]


def test_cross_imps_put_part_of_a_bbo_traveller_in_bbos_order(files):
    path = files / "bbo-traveller.html"
    cells = re.findall(r'class="(?:neg)?score">([-\d.]+)<', path.read_text("utf-8"))
    printed = [float(cell) for cell in cells[1::2]]
    (traveller,) = Event.of(boards_of(path), Method.CROSS_IMPS).travellers
    ours = [line.awards[Side.EW] for line in reversed(traveller.lines)]
    # A whole field's cross-IMPs cancel out. These do not, so the page lacks some tables.
    assert (sum(ours), sum(printed)) == pytest.approx((0, 76.8), abs=0.05)
    assert [line.scores[Side.EW] for line in traveller.lines][::-1] == list(map(int, cells[::2]))
    assert ours == sorted(ours, reverse=True)
    assert correlation(ours, printed) > 0.99
