"""A side's first call, and the conventional replies: five-card majors and a strong notrump."""

from __future__ import annotations

from assistant.bridge import DOUBLE, PASS, STRAINS, Strain
from assistant.human.robots.auction_so_far import BIDS, Ask, Cards, Meaning, Table

SPADES, HEARTS, DIAMONDS, CLUBS, NOTRUMP = STRAINS
MAJORS, SUIT_STRAINS = STRAINS[:2], STRAINS[:4]
BALANCED = dict.fromkeys(SUIT_STRAINS, 2)


def opening(cards: Cards, table: Table) -> Meaning:
    points, suit, length = cards.points, cards.longest, max(cards.lengths)
    if points >= 22:
        return Meaning(BIDS[2, CLUBS], 22, asks=Ask.WAITING, alert="Strong")
    for level, least, most in ((1, 15, 17), (2, 20, 21)):
        if cards.is_balanced and least <= points <= most:
            return Meaning(BIDS[level, NOTRUMP], least, most, BALANCED)
    if points >= 12 or points + sum(sorted(cards.lengths)[2:]) >= 20:
        if length < 5:
            suit = DIAMONDS if cards.lengths[DIAMONDS] == 4 else CLUBS
        return Meaning(BIDS[1, suit], 12, 21, {suit: 5 if suit in MAJORS else 3})
    is_long = length >= 6 + (suit is CLUBS) and cards.honours[suit] >= 3
    if is_long and points >= 5 and len(table.calls) < 3:
        return Meaning(BIDS[min(length - 4, 4), suit], 6, 10, {suit: min(length, 8)})
    return Meaning(PASS, 0, 11)


def overcall(cards: Cards, table: Table) -> Meaning:
    assert table.last_bid.bid
    level, strain = table.last_bid.bid
    points, suit, length = cards.points, cards.longest, max(cards.lengths)
    theirs = table.their_suits
    notrump, needed = table.cheapest(NOTRUMP), table.cheapest(suit)
    is_flat = cards.is_balanced and all(map(cards.stops, theirs))
    if is_flat and 15 <= points <= 18 and notrump == level <= 2:
        return Meaning(BIDS[notrump, NOTRUMP], 15, 18, BALANCED)
    if length >= 5 + (needed > 2) and suit not in theirs and cards.honours[suit] >= 3:
        least = 5 + 3 * needed
        if needed <= 4 and least <= points + 2 * (length - 5) and points >= 8:
            return Meaning(BIDS[needed, suit], min(least, 12), 17, {suit: 5 + (needed > 2)})
        if length >= 6 and points >= 5 and needed < length - 4 <= 4:
            return Meaning(BIDS[length - 4, suit], 5, 10, {suit: length})
    unbid = [each for each in SUIT_STRAINS if each not in theirs]
    has_shape = all(cards.lengths[each] >= 3 for each in unbid)
    is_takeout = strain in theirs and level <= 3 and len(unbid) >= 2
    if is_takeout and points >= (11 + level if has_shape and cards.lengths[strain] <= 2 else 18):
        promised = {each: 3 + (each in MAJORS) for each in unbid}
        return Meaning(DOUBLE, 12, 19, promised, Ask.TAKEOUT)
    return Meaning(PASS, 0, 15)


def conventional(cards: Cards, table: Table) -> Meaning | None:
    """Only while the opponents leave partner's call alone."""
    partner, lengths = table.partner, cards.lengths
    if table.calls[-1] != PASS or table.calls[-2] == PASS:
        return None
    if partner.asks is Ask.TAKEOUT:
        unbid = [suit for suit in SUIT_STRAINS if suit not in table.their_suits]
        suit = max(unbid or SUIT_STRAINS, key=lambda each: lengths[each] + (each in MAJORS) / 2)
        level, jumps = table.cheapest(suit), cards.points >= 9 and table.cheapest(suit) < 3
        if cards.points >= 12:
            return None
        least, most = (9, 11) if jumps else (0, 9)
        return Meaning(BIDS[level + jumps, suit], least, most, {suit: 4})
    level = table.cheapest(NOTRUMP)
    if partner.asks is Ask.WAITING:
        return Meaning(BIDS[2, DIAMONDS], asks=Ask.ANY_BID, alert="Waiting")
    if partner.asks is Ask.TRANSFER:
        return Meaning(BIDS[level, SPADES if partner.lengths[SPADES] >= 5 else HEARTS])
    if partner.asks is Ask.STAYMAN:
        if major := next((suit for suit in (HEARTS, SPADES) if lengths[suit] >= 4), None):
            return Meaning(BIDS[level, major], lengths={major: 4}, asks=Ask.ANY_BID)
        return Meaning(BIDS[level, DIAMONDS], asks=Ask.ANY_BID)
    opened_notrump = partner.actions in ([BIDS[1, NOTRUMP]], [BIDS[2, NOTRUMP]])
    if opened_notrump and not table.me.actions:
        major = max(MAJORS, key=lambda suit: lengths[suit])
        if lengths[major] >= 5:
            below, name = Strain(major + 1), major.name.lower()
            return Meaning(BIDS[level, below], 0, 40, {major: 5}, Ask.TRANSFER, f"5+ {name}")
        if lengths[major] == 4 and cards.points + partner.least >= 23:
            return Meaning(BIDS[level, CLUBS], 23 - partner.least, asks=Ask.STAYMAN)
    return None
