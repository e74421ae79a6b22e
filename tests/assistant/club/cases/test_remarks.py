from dataclasses import replace

import numpy as np
import pytest

from assistant import ClubError, Detector, Level, LimitError, Upload
from assistant.bridge import Player
from assistant.club.results.dossiers import Verdict
from assistant.club.store import totals
from assistant.collusion.reports import Agreements
from assistant.collusion.screen import Screen
from tests.seasons import board, season, upload
from tests.soundness import execute

CHEATS = ("Flint", "Rook")
PRECISION = Agreements("Precision", "standard")


async def remark_on(club, *players):
    [worst] = (await club.dossier(*players, hits=1)).hits
    await club.dismiss(*players, board=worst.id, reason="Lead entered wrongly")
    await club.note(*players, verdict=Verdict.MONITOR, text="Ask again in May")
    await club.declare(*players, PRECISION)
    return await remarks(club, *players)


async def remarks(club, *players):
    dossier = await club.dossier(*players)
    return dossier.dismissals, dossier.notes, dossier.agreements


@pytest.fixture
def allowance(monkeypatch):
    """Make every agreement move the lead's evidence by a chosen amount."""

    def allow(change):
        weigh = totals.weigh

        def moved(detector, tallies, excused=False):
            each = zip(
                weigh(detector, tallies), np.broadcast_to(excused, len(tallies)), strict=True
            )
            return [replace(found, evidence=found.evidence + change * on) for found, on in each]

        monkeypatch.setattr(totals, "weigh", moved)
        monkeypatch.setattr(Agreements, "excuses", lambda self, _: bool(self.system))

    return allow


async def test_dismissing_a_hit_lowers_the_evidence_until_it_is_restored(club):
    before = (await club.dossier(*CHEATS)).standing
    [hit] = (await club.dossier(*CHEATS, hits=1)).hits
    await club.dismiss(*CHEATS, board=hit.id.upper(), reason=" Lead\nentered wrongly ")
    dossier = await club.dossier(*CHEATS)
    assert (dossier.standing.boards, dossier.unadjusted) == (79, before)
    assert dossier.standing.evidence < before.evidence
    assert (await club.suspects()).standings[0] == dossier.standing
    assert (await club.players()).standings[0] == (await club.dossier("Flint")).standing
    [shown] = (await club.dossier(*CHEATS, hits=1)).hits
    assert shown.dismissal.reason == "Lead entered wrongly"
    assert (await club.dossier("Ember", "Wick")).standing.boards == 80

    await club.reinstate("Rook", board=hit.id)
    assert (await club.suspects()).standings[0] == before


async def test_dismissing_every_miss_frames_nobody(club):
    honest = ("Ember", "Wick")
    before = (await club.dossier(*honest)).standing
    for exhibit in (await club.dossier(*honest, misses=50)).misses:
        await club.dismiss(*honest, board=exhibit.id, reason="Inconvenient")
    after = (await club.dossier(*honest)).standing
    assert after.detectors[Detector.LEAD].evidence > 2
    assert (after.level, after.evidence <= before.evidence) == (Level.NORMAL, True)
    assert [each.players for each in (await club.players()).flagged] == [("Flint",)]
    assert [each.players for each in (await club.suspects()).flagged] == [CHEATS]


async def test_a_declaration_can_lower_a_level_for_the_pair_and_its_players(club, allowance):
    allowance(-100)
    await club.declare("rook", "flint", PRECISION)
    assert (await club.suspects()).flagged == (await club.players()).flagged == ()
    assert (await club.dossier(*CHEATS)).unadjusted.level.flagged
    await club.declare(*CHEATS, Agreements())
    assert await club.is_flagged("Rook")


async def test_a_declaration_cannot_raise_one(club, allowance):
    allowance(+100)
    await club.declare("Ember", "Wick", PRECISION)
    assert not await club.is_flagged("Wick")


async def test_a_records_own_system_stands_until_a_director_says_otherwise(empty_club):
    await empty_club.import_boards(upload([replace(board(1), conventions=("Acol", "Polish Club"))]))
    dossier = await empty_club.dossier("Ember", "Wick")
    assert (dossier.agreements.system, Detector.BID in dossier.excused) == ("Polish Club", True)
    await empty_club.declare("Ember", "Wick", Agreements("Acol"))
    assert (await empty_club.dossier("Ember", "Wick")).excused == ()


async def test_remarks_outlast_merging_and_splitting(club):
    made = await remark_on(club, *CHEATS)
    await club.import_boards(upload([board(99, "Rook", "A. Flint")]))
    await club.merge("Flint", into="A. Flint")
    assert await remarks(club, "Rook", "A. Flint") == made
    await club.split("Flint")
    assert await remarks(club, *CHEATS) == made
    assert await remarks(club, "Rook", "A. Flint") == ((), (), Agreements())


async def test_new_weights_rescore_old_records_and_keep_every_kind_of_note(empty_club, monkeypatch):
    async def noted():
        dossier, digest = await club.dossier(*CHEATS), await club.digest("secretary")
        marks = dossier.spellings, digest.mark.number, digest.new_boards
        return await remarks(club, *CHEATS), (await club.dossier("Rook")).notes, marks

    def crossed(screen, boards):
        """Takes one pair's leads for the other's, on the same deals."""
        return score(screen, boards[40:] + boards[:40])

    club, score, older = empty_club, Screen.score, replace(Screen.load(), model="older")
    with monkeypatch.context() as patch:
        patch.setattr(Screen, "load", lambda: older)
        patch.setattr(Screen, "score", crossed)
        await club.import_boards(upload(season()))
        await remark_on(club, *CHEATS)
        await club.note("Rook", verdict=Verdict.CLEARED)
        await club.merge_list(Upload("members.csv", b"Handle,Name\nrook77,Rook"))
        await club.unblind((await club.blind_file("Ember", "Wick")).number, [1])
        await club.delivered((await club.digest("secretary")).mark.token)
        made, reviews = await noted(), (await club.dossier("Ember", "Wick")).blind_reviews
        assert [pair.players for pair in (await club.suspects()).flagged] == [("Ember", "Wick")]
    assert [(p.players, p.boards) for p in (await club.suspects()).flagged] == [(CHEATS, 39)]
    assert await noted() == made
    assert (await club.dossier("Ember", "Wick")).blind_reviews == reviews != ()


async def test_remarks_outlast_a_fuller_copy_that_gives_ids(empty_club):
    await empty_club.import_boards(upload(season()))
    made = await remark_on(empty_club, *CHEATS)
    fuller = [
        replace(each, players=tuple(Player(p.name, p.name[::-1]) for p in each.players))
        for each in season()
    ]
    assert (await empty_club.import_boards(upload(fuller))).updated == 80
    [flagged] = (await empty_club.suspects()).flagged
    assert flagged.boards == 39
    assert await remarks(empty_club, *flagged.players) == await remarks(empty_club, *CHEATS) == made


async def test_remarks_outlast_an_opponents_erasure_and_a_withdrawal(empty_club):
    await empty_club.import_boards(upload(season()))
    made = await remark_on(empty_club, *CHEATS)
    await empty_club.erase("Nettle")
    assert await remarks(empty_club, *CHEATS) == made
    await empty_club.withdraw(1)
    await empty_club.import_boards(upload(season()))
    assert await remarks(empty_club, *CHEATS) == made


async def test_the_hashes_that_notes_hang_on_never_change(empty_club):
    """Dismissals, erasures and the ids in case files must mean the same to every release."""
    await empty_club.import_boards(upload([board(1), board(2, west=Player("Ann Fern", "7"))]))
    await empty_club.dismiss("Ember", "Wick", board="9615437d", reason="Fouled")
    await empty_club.erase("Ann Fern")
    await empty_club.erase("Sorrel")
    hashes = "select seating from dismissals union select key_hash from erased"
    stored = " ".join(each.hex()[:8] for (each,) in execute(empty_club.path, hashes))
    assert stored == (
        "04882a4d 1a9c2c3d 425beba4 51070420 59138e38 72871550 74e465cd 7d6922b2 97100eaf"
        " 97a09ad8 9ea079f7 c2de4c14 d45f30b8 f98bf3dd"
    )


async def test_a_verdict_on_a_player_is_not_one_on_the_pair(club):
    await club.note("Rook", verdict=Verdict.CLEARED)
    [note] = (await club.dossier("Rook")).notes
    assert (note.verdict, note.boards) == (Verdict.CLEARED, 80)
    assert (await club.dossier(*CHEATS)).notes == ()


async def test_mistaken_remarks_say_what_is_wrong(club):
    [hit] = (await club.dossier(*CHEATS, hits=1)).hits
    with pytest.raises(ClubError, match="None of their boards has the id '7'"):
        await club.dismiss(*CHEATS, board="7", reason="Fouled")
    with pytest.raises(ClubError, match="Give a reason"):
        await club.dismiss(*CHEATS, board=hit.id, reason=" ")
    with pytest.raises(ClubError, match="has not been dismissed"):
        await club.reinstate(*CHEATS, board=hit.id)
    with pytest.raises(LimitError, match="2,000 characters"):
        await club.note(*CHEATS, verdict=Verdict.CLEARED, text="x" * 2001)
