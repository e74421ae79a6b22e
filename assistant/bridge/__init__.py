"""The game's values: immutable, checked for legality when made, and free of I/O."""

from assistant.bridge.auction import CALLS, DOUBLE, PASS, REDOUBLE, Alert, Auction, Call
from assistant.bridge.board import Board, Percentages, Player
from assistant.bridge.cards import DECK, RANKS, STRAINS, SUITS, Card, Strain, Suit
from assistant.bridge.contract import Contract, Par, ParContract, Risk, TrickTable, imps
from assistant.bridge.deal import Deal, Hand
from assistant.bridge.names import unaccented
from assistant.bridge.play import Playthrough, Position, replay, winner
from assistant.bridge.seats import SEATS, Seat, Side, Vulnerability

__all__ = [
    "CALLS",
    "DECK",
    "DOUBLE",
    "PASS",
    "RANKS",
    "REDOUBLE",
    "SEATS",
    "STRAINS",
    "SUITS",
    "Alert",
    "Auction",
    "Board",
    "Call",
    "Card",
    "Contract",
    "Deal",
    "Hand",
    "Par",
    "ParContract",
    "Percentages",
    "Player",
    "Playthrough",
    "Position",
    "Risk",
    "Seat",
    "Side",
    "Strain",
    "Suit",
    "TrickTable",
    "Vulnerability",
    "imps",
    "replay",
    "unaccented",
    "winner",
]
