"""RBN, and the files of dealing machines."""

import pytest

from assistant.bridge import DECK, SEATS, Alert
from tests.assistant.formats.samples import (
    DEAL,
    EAST,
    NORTH,
    WEST,
    boards,
    everything,
    names,
    result,
    words,
)

DIGITS = "".join(f"{card + 1:02}" for seat in SEATS[:3] for card in DEAL[seat])
LETTERS = "".join(
    chr(ord("a") + 4 * DEAL.holder(high) + DEAL.holder(low))
    for high, low in zip(DECK[::2], DECK[1::2], strict=True)
)
DISPLAY = "\x06".ljust(68, "2")
SLOTS = "".join(f"Board {number:02}={LETTERS}000\r\n" for number in range(1, 100))


@pytest.mark.parametrize(
    ("content", "headings"),
    [
        (DIGITS.ljust(110).ljust(128, "\0") * 2, ["1 N None", "2 E NS"]),
        (DIGITS * 2, ["1 N None", "2 E NS"]),
        (f"{DIGITS}{DISPLAY}YN7  0 2  {DIGITS}{DISPLAY}" + "\0" * 10, ["7 S All", "8 W None"]),
        (f"[Document]\r\nFrom board=7\r\nTo board=8\r\n{SLOTS}", ["7 S All", "8 W None"]),
    ],
    ids=["bri", "unpadded bri", "dup", "dlm"],
)
def test_a_dealing_file_gives_numbered_boards(content, headings):
    found = boards(content.encode())
    assert [words([b.number, b.dealer, b.vulnerability]) for b in found] == headings
    assert {b.deal for b in found} == {DEAL}


def test_a_damaged_deal_keeps_the_numbers_of_those_after_it():
    _, skipped, last = everything((DIGITS + "99" + DIGITS[2:] + DIGITS).encode())
    assert (skipped.place.board, last.number) == ("2", "3")


def test_the_second_room_of_rbn_shares_the_deal():
    first, second = boards(
        f"""D 20240309
N Nettle+Sorrel:Wick+Ember:O
{{A paragraph of prose, whose next line looks like a label.
B careful.}}
B 1
H W:{WEST}:{NORTH}:{EAST}:
A NZ:1SP2C^1P:4SA
1 forcing
C 4S:N
P HKA42:DA352:CA
R 11+450

A NZ:1SP6SX:RA
R 12
"""
    )
    assert (result(first), result(second), second.deal) == ("4S N 11 450", "6SXX N 12 1620", DEAL)
    assert (names(first), names(second)) == (["Nettle", "Ember", "Sorrel", "Wick"], [None] * 4)
    assert words(first.play) == "HK HA H4 H2 DA D3 D5 D2 CA"
    assert (first.number, first.auction.alerts) == ("1", (Alert(2, "forcing"),))
