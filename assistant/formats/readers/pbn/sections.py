"""PBN's Auction and Play sections."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from assistant.bridge import Alert, Card, Seat
from assistant.formats import notation
from assistant.formats.columns import in_order
from assistant.formats.draft import COMMENTARY, Draft, pass_out
from assistant.formats.readers.pbn.games import Game

BARE_ALERT = "Alert"
"""The note on a call that was alerted and not explained."""

_WORD = re.compile(r"=\d+=|\$\d+|\^[A-Z]|[!?]+|\*|[^\s=$^!?*]+|\S", re.IGNORECASE)
_IRREGULAR = "The record marks an irregularity, such as a call or lead out of turn."


def _words(draft: Draft, rows: list[str]) -> Iterator[str]:
    """Without the marks that judge a call or a card. In PBN "!" means good, and is no alert."""
    for word in _WORD.findall(" ".join(rows)):
        if word.startswith("^"):
            draft.doubt(_IRREGULAR)
        elif word[0] in "$!?":
            draft.pass_over(COMMENTARY)
        else:
            yield word


def read_auction(draft: Draft, game: Game) -> None:
    first = notation.seat_of(game["auction"])
    unalerted = game["unalerted"].split()
    calls = draft.calls
    alerts: dict[int, Alert] = {}
    for word in _words(draft, game.sections["auction"]):
        if word.strip("-") == "":  # a column before the dealer's, or after the last call
            first = first.lho if first and not calls else first
        elif word.upper() == "AP":
            pass_out(calls)
        elif word == "*" or word.startswith("="):
            note = game.notes.get(word.strip("="), "")
            at = len(calls) - 1
            if calls and word != "*" and (note or at not in alerts):
                note = "" if note.rstrip(".") == BARE_ALERT else note
                alerts[at] = Alert(at, note, word.strip("=") not in unalerted)
        elif word != "+":
            calls.append(notation.call_of(word))
    draft.alerts = list(alerts.values())
    if calls and first and draft.dealer and first is not draft.dealer:
        draft.doubt(f"{draft.dealer.label} deals, but the auction starts with {first.label}.")
    draft.dealer = (first or draft.dealer) if calls else (draft.dealer or first)


def read_play(draft: Draft, game: Game) -> None:
    """Real files get the columns or the first seat wrong, so each card goes to whoever holds it."""
    words = takewhile(lambda word: word != "*", _words(draft, game.sections["play"]))
    cells = [
        notation.card_of(word) if word.strip("-+") else None
        for word in words
        if not word.startswith("=")
    ]
    if draft.deal.is_ending:
        _read_ending(draft, cells, notation.seat_of(game["play"]))
        return
    if not any(cells):
        return
    draft.settle_contract()
    if not (draft.contract and draft.declarer):
        draft.doubt("The record has play, but no contract and declarer to order it by.")
        return
    leader = draft.declarer.lho
    first = notation.seat_of(game["play"]) or leader
    # Every row holds a card of each hand, so only the first cell can confirm who led.
    opener = (draft.deal.holder(cells[0]) if cells[0] else None) or first
    if opener is not leader:
        draft.doubt(f"{leader.label} is on lead, but the play starts with {opener.label}.")
    elif first is not leader:
        draft.warn(f"The Play tag names {first.label}, but {leader.label} is on lead.")
        first = leader
    rows = (cells[start : start + 4] for start in range(0, len(cells), 4))
    tricks = (_trick(draft, row, first) for row in rows)
    draft.play = list(in_order(tricks, leader, draft.contract.strain))
    if not draft.play:  # the leader played none of them, so they are kept as written
        draft.play = [card for card in cells if card]


def _read_ending(draft: Draft, cells: list[Card | None], leader: Seat | None) -> None:
    """The Play tag says who is on lead. Rows of dashes may stand for the tricks that have gone."""
    draft.settle_contract()
    draft.on_lead = leader = leader or (draft.declarer.lho if draft.declarer else None)
    rows = [row for start in range(0, len(cells), 4) if any(row := cells[start : start + 4])]
    if draft.contract and leader:
        tricks = (_trick(draft, row, leader) for row in rows)
        draft.play = list(in_order(tricks, leader, draft.contract.strain))
    if rows and not (draft.play and draft.declarer):
        draft.play = []
        draft.warn("The play of this ending has no contract, declarer and lead to go by.")


def _trick(draft: Draft, row: list[Card | None], first: Seat) -> dict[Seat, Card]:
    by_column = {first.after(column): card for column, card in enumerate(row) if card}
    by_holder = {draft.deal.holder(card) or seat: card for seat, card in by_column.items()}
    return by_holder if len(by_holder) == len(by_column) else by_column
