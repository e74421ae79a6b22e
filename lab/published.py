"""Other people's simulations, as questions for Kibitz, with the figures that they published."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge import Board, Deal


@dataclass(frozen=True)
class Study:
    source: str
    board: Board
    question: str
    published: str


def _study(source: str, deal: str, question: str, published: str) -> Study:
    return Study(source, Board(deal=Deal.parse(deal)), question, published)


# Pavlicek counts total points for a suit contract. He gives East "no hand worth a call", and
# these bounds stand in for his judgement.
_QUIET_EAST = "east 0-11 points, no six-card suit"

STUDIES = (
    _study(
        "Pavlicek, rpbridge.net/8z07.htm (10,000 deals)",
        "W:AJ32.32.J32.J432 - - -",
        "what should west lead against 4H assuming "
        "south 13-16 total points, 5+ spades, 4+ hearts, spades at least as long as hearts, "
        f"north 11-13 total points, 4-5 hearts, at most 3 spades, {_QUIET_EAST}",
        "The defence takes 2.703 tricks after a club, 2.679 after a diamond and 2.665 after a "
        "trump, and beats the contract 17.42%, 17.00% and 16.23% of the time.",
    ),
    _study(
        "Pavlicek, rpbridge.net/8z05.htm (10,000 deals)",
        "W:AJT32.JT832.32.2 - - -",
        "what should west lead against 3NT assuming south 15-17 balanced, "
        "north 10-14 points, no five-card major, no four-card major unless 4333",
        "A spade beats it more often and wins at IMPs. A heart wins at matchpoints.",
    ),
    _study(
        "Bird and Anthias (5,000 deals a hand). The hand is ours, made to their description",
        "W:764.T83.K742.Q83 - - -",
        "what should west lead against 3NT assuming south 15-17 balanced, "
        "north 10-14 points, no five-card major, no four-card major unless 4333",
        "Majors beat minors, and a short major beats four to an honour in a minor.",
    ),
    _study(
        "The karapet example (1,000 layouts)",
        "N:AK9.QJT98.QJT.32 - QJT.AK765.AK9.K4 -",
        "can south make 6H",
        "It makes 48.4% of the time, with a standard error of 1.6 points.",
    ),
)
