"""A natural bidder: show your suits while it is safe, then add up the points and place it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from assistant.bridge import DOUBLE, PASS, Auction, Seat, Strain
from assistant.bridge.contract import GAME_LEVELS
from assistant.human.robots import openings
from assistant.human.robots.auction_so_far import BIDS, Ask, Cards, Meaning, Table
from assistant.human.robots.openings import BALANCED, MAJORS, NOTRUMP, SUIT_STRAINS

_INVITATION, _GAME, _MINOR_GAME, _SLAM = 23, 25, 28, 32
_NEW_SUIT = {1: 17, 2: 22, 3: 25}
"""The two hands' points that a new suit needs, at each level."""


def bid(dealer: Seat, hands: Sequence[Cards], moods: Sequence[int]) -> Auction:
    """Each player calls from one hand, and rates it so many points above its count."""
    rated = [replace(own, points=own.points + mood) for own, mood in zip(hands, moods, strict=True)]
    table = Table(dealer)
    while not table.is_over:
        table.make(_call(rated[table.turn], table))
    return table.auction()


def _call(cards: Cards, table: Table) -> Meaning:
    if table.last_bid == PASS:
        return openings.opening(cards, table)
    if not (table.me.actions or table.partner.actions):
        return openings.overcall(cards, table)
    return (
        openings.conventional(cards, table)
        or _show_suit(cards, table)
        or _place(cards, table)
        or _double(cards, table)
        or Meaning(PASS, 0, 40 if table.me.actions else 9)
    )


def _is_forced(table: Table) -> bool:
    return table.partner.asks is not Ask.NOTHING and table.calls[-1] == PASS


def _together(cards: Cards, table: Table, suit: Strain) -> int:
    return cards.lengths[suit] + table.partner.lengths[suit]


def _show_suit(cards: Cards, table: Table) -> Meaning | None:
    me, partner, lengths = table.me, table.partner, cards.lengths
    has_major_fit = any(_together(cards, table, s) >= 8 and partner.lengths[s] > 2 for s in MAJORS)
    if has_major_fit or len(me.actions) > 1 or (min(partner.lengths) >= 2 and not me.actions):
        return None
    forced, total = _is_forced(table), cards.points + partner.least
    is_narrow = partner.most - partner.least <= 4
    # Four-card suits go up the line, and longer ones from the top.
    for suit in sorted(SUIT_STRAINS, key=lambda s: (-lengths[s], s if lengths[s] > 4 else s != 1)):
        level = table.cheapest(suit)
        is_new = max(me.lengths[suit], partner.lengths[suit]) < 3 and suit not in table.their_suits
        if not (is_new and lengths[suit] >= 4 and level in _NEW_SUIT):
            continue
        length = 5 if level > 1 and suit in MAJORS and max(me.lengths) < 3 else 4
        is_rebid = forced and bool(me.actions) and not cards.is_balanced
        is_cheap = is_rebid and level <= 2 and BIDS[level, suit] < me.actions[0] + 5
        if lengths[suit] < length or (is_narrow and (level > 1 or not partner.actions)):
            continue
        if is_cheap or total >= _NEW_SUIT[level]:
            least = 0 if is_cheap else _NEW_SUIT[level] - partner.least
            asks = Ask.ANY_BID if not me.actions or total >= _GAME else Ask.NOTHING
            return Meaning(BIDS[level, suit], least, 18 if is_cheap else 40, {suit: length}, asks)
    return None


def _strain(cards: Cards, table: Table) -> Strain:
    """A major fit, notrump if it looks right, or else the longest suit between the two hands."""
    suits = [suit for suit in SUIT_STRAINS if suit not in table.their_suits] or list(SUIT_STRAINS)

    def expected(suit: Strain) -> float:
        fit = cards.lengths[suit] + max(table.partner.lengths[suit], 1.5)
        return fit + 2 * (suit in MAJORS and fit >= 7.5)

    best = max(suits, key=expected)
    has_stoppers = min(table.partner.lengths) >= 2 or all(map(cards.stops, table.their_suits))
    if (best in MAJORS and expected(best) > 9) or not has_stoppers:
        return best
    is_strong = cards.points + table.partner.least >= _INVITATION
    is_cheap = table.cheapest(NOTRUMP) == 1 or table.last_bid == BIDS[1, NOTRUMP]
    return NOTRUMP if is_strong or (is_cheap and expected(best) < 7.5 + cards.is_balanced) else best


def _place(cards: Cards, table: Table) -> Meaning | None:
    me, partner, strain = table.me, table.partner, _strain(cards, table)
    if strain is NOTRUMP:
        fit, extra, shown = 0, int(max(cards.lengths) >= 5), BALANCED if cards.is_balanced else {}
    else:
        fit = _together(cards, table, strain)
        extra = max(0, 3 - min(cards.lengths)) + (fit > 8) if fit >= 8 else 0
        shown = {strain: min(cards.lengths[strain], 8 - partner.lengths[strain], 6)}
    total, cheapest = cards.points + extra + partner.least, table.cheapest(strain)
    game, needs = GAME_LEVELS[strain], _MINOR_GAME if GAME_LEVELS[strain] == 5 else _GAME

    def at(level: int, least: int, most: int) -> Meaning:
        return Meaning(BIDS[level, strain], least - partner.least, most - partner.least, shown)

    standing = table.last_bid.bid if table.is_ours else None
    if total >= _SLAM and cheapest <= 6 and (fit >= 8 or total > _SLAM):
        return None if standing and standing[0] >= 6 else at(6, _SLAM - 1, _SLAM + 2)
    if standing and standing[0] >= GAME_LEVELS[standing[1]]:
        return None
    if total >= needs and cheapest <= game:
        return at(game, needs - 1, _SLAM - 2)
    invitation = min(game - 1, 3)
    has_hope = total >= _INVITATION and total + partner.most - partner.least >= _GAME
    if has_hope and cheapest <= invitation and me.most - me.least > 2:
        return at(invitation, _INVITATION, _GAME - 1)
    if _is_forced(table):
        return at(cheapest, 0, _INVITATION - 1) if cheapest < game else _escape(cards, table)
    if standing and (standing[1] is strain or (standing[0] > 1 and standing[1] is NOTRUMP)):
        is_first_raise = not me.actions and standing[0] == 1 and fit >= 8
        if not is_first_raise:
            return None
    # The law of total tricks: compete for as many tricks as the side has trumps.
    safe = 1 if strain is NOTRUMP else min(max(fit, cards.lengths[strain] + 2) - 6, 4)
    if standing and me.actions:
        is_better = standing[1] is NOTRUMP or fit > _together(cards, table, standing[1])
        safe = max(safe, standing[0]) if is_better and fit >= 7 else safe * is_better
    elif standing and standing[0] == 1 and partner.least >= 12 and cheapest <= 2:
        safe = 2
    if cheapest <= safe and total >= (17 if partner.actions else 12 + cheapest):
        return at(cheapest, 18 if partner.actions else 0, _INVITATION - 1)
    return None


def _escape(cards: Cards, table: Table) -> Meaning | None:
    """Forced to bid, with the chosen strain out of reach."""
    suit = max(SUIT_STRAINS, key=lambda suit: _together(cards, table, suit))
    strain = NOTRUMP if table.cheapest(NOTRUMP) <= 3 else suit
    return Meaning(BIDS[table.cheapest(strain), strain]) if table.cheapest(strain) < 8 else None


def _double(cards: Cards, table: Table) -> Meaning | None:
    """For penalties, of a game that our points and trumps should beat."""
    assert table.last_bid.bid
    level, strain = table.last_bid.bid
    if table.is_ours or table.is_doubled or strain is NOTRUMP or level < 4:
        return None
    trumps = cards.honours[strain] + 2 * max(0, cards.lengths[strain] - 2)
    return Meaning(DOUBLE) if cards.points + trumps + table.partner.least >= 26 - level else None
