"""A natural bidder, with five-card majors and a strong notrump.

It shows its suits while that is safe, then adds up the points and places the contract.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from assistant.bridge import (
    CALLS,
    DOUBLE,
    PASS,
    SEATS,
    STRAINS,
    SUITS,
    Alert,
    Auction,
    Call,
    Hand,
    Seat,
    Strain,
)
from assistant.bridge.contract import GAME_LEVELS
from assistant.evaluation.counts import work

BIDS = {call.bid: call for call in CALLS if call.bid}

SPADES, HEARTS, DIAMONDS, CLUBS, NOTRUMP = STRAINS
MAJORS, SUIT_STRAINS = STRAINS[:2], STRAINS[:4]
BALANCED = dict.fromkeys(SUIT_STRAINS, 2)

_INVITATION, _GAME, _MINOR_GAME, _SLAM = 23, 25, 28, 32
_NEW_SUIT = {1: 17, 2: 22, 3: 25}
"""The two hands' points that a new suit needs, at each level."""


class Ask(Enum):
    """What a call requires of partner."""

    NOTHING = auto()
    ANY_BID = auto()
    TAKEOUT = auto()
    STAYMAN = auto()
    TRANSFER = auto()
    WAITING = auto()


@dataclass(frozen=True, slots=True)
class CountedHand:
    """A hand as a bidder counts it. Suits are numbered as strains are."""

    points: int
    lengths: tuple[int, ...]
    honours: tuple[int, ...]
    """Points in each suit."""

    @classmethod
    def of(cls, hand: Hand) -> CountedHand:
        honours = tuple(int(work.of_holding(hand.holding(suit))) for suit in SUITS)
        return cls(sum(honours), hand.shape, honours)

    @property
    def longest(self) -> Strain:
        return Strain(self.lengths.index(max(self.lengths)))

    @property
    def is_balanced(self) -> bool:
        return min(self.lengths) >= 2 and self.lengths.count(2) <= 1

    def stops(self, suit: Strain) -> bool:
        return self.honours[suit] >= 2 and self.honours[suit] + self.lengths[suit] >= 5


@dataclass(frozen=True, slots=True)
class Meaning:
    """A call, with the points and the suit lengths that it shows."""

    call: Call
    least: int = 0
    most: int = 40
    lengths: dict[Strain, int] = field(default_factory=dict)
    asks: Ask = Ask.NOTHING
    alert: str = ""


@dataclass(slots=True)
class Shown:
    least: int = 0
    most: int = 40
    lengths: list[int] = field(default_factory=lambda: [0] * 4)
    asks: Ask = Ask.NOTHING
    actions: list[Call] = field(default_factory=list)
    """The calls other than passes."""


class AuctionSoFar:
    """It holds no cards, so whoever bids from it and one hand bids honestly."""

    def __init__(self, dealer: Seat) -> None:
        self.dealer = self.turn = self.bidder = dealer
        self.calls: list[Call] = []
        self.last_bid = PASS
        self.is_doubled = False
        self.me, self._left, self.partner, self._right = (Shown() for _ in SEATS)
        self.their_suits: list[Strain] = []
        self._alerts: list[Alert] = []

    @property
    def is_ours(self) -> bool:
        return self.last_bid != PASS and self.bidder.side is self.turn.side

    @property
    def is_over(self) -> bool:
        return len(self.calls) >= 4 and self.calls[-3:] == [PASS] * 3

    def cheapest(self, strain: Strain) -> int:
        """The lowest level at which a strain can be bid; 8 if it cannot."""
        return (self.last_bid - BIDS[1, strain]) // 5 + 2

    def make(self, meaning: Meaning) -> None:
        me, call = self.me, meaning.call
        me.least = min(max(me.least, meaning.least), me.most)
        me.most = max(min(me.most, meaning.most), me.least)
        me.asks = meaning.asks
        for suit, length in meaning.lengths.items():
            me.lengths[suit] = max(me.lengths[suit], length)
        if call != PASS:
            me.actions.append(call)
            self.is_doubled = not call.bid
        if call.bid:
            self.last_bid, self.bidder = call, self.turn
        if meaning.alert:
            self._alerts.append(Alert(len(self.calls), meaning.alert))
        self.calls.append(call)
        self.turn = self.turn.lho
        self.me, self._left, self.partner, self._right = self._left, self.partner, self._right, me
        theirs = map(max, self._left.lengths, self._right.lengths)
        self.their_suits = [STRAINS[suit] for suit, length in enumerate(theirs) if length >= 3]

    def auction(self) -> Auction:
        return Auction(self.dealer, tuple(self.calls), tuple(self._alerts))


def opening(cards: CountedHand, auction: AuctionSoFar) -> Meaning:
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
    if is_long and points >= 5 and len(auction.calls) < 3:
        return Meaning(BIDS[min(length - 4, 4), suit], 6, 10, {suit: min(length, 8)})
    return Meaning(PASS, 0, 11)


def overcall(cards: CountedHand, auction: AuctionSoFar) -> Meaning:
    assert auction.last_bid.bid
    level, strain = auction.last_bid.bid
    points, suit, length = cards.points, cards.longest, max(cards.lengths)
    theirs = auction.their_suits
    notrump, needed = auction.cheapest(NOTRUMP), auction.cheapest(suit)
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


def conventional(cards: CountedHand, auction: AuctionSoFar) -> Meaning | None:
    """Only while the opponents leave partner's call alone."""
    partner, lengths = auction.partner, cards.lengths
    if auction.calls[-1] != PASS or auction.calls[-2] == PASS:
        return None
    if partner.asks is Ask.TAKEOUT:
        unbid = [suit for suit in SUIT_STRAINS if suit not in auction.their_suits]
        suit = max(unbid or SUIT_STRAINS, key=lambda each: lengths[each] + (each in MAJORS) / 2)
        level, jumps = auction.cheapest(suit), cards.points >= 9 and auction.cheapest(suit) < 3
        if cards.points >= 12:
            return None
        least, most = (9, 11) if jumps else (0, 9)
        return Meaning(BIDS[level + jumps, suit], least, most, {suit: 4})
    level = auction.cheapest(NOTRUMP)
    if partner.asks is Ask.WAITING:
        return Meaning(BIDS[2, DIAMONDS], asks=Ask.ANY_BID, alert="Waiting")
    if partner.asks is Ask.TRANSFER:
        return Meaning(BIDS[level, SPADES if partner.lengths[SPADES] >= 5 else HEARTS])
    if partner.asks is Ask.STAYMAN:
        if major := next((suit for suit in (HEARTS, SPADES) if lengths[suit] >= 4), None):
            return Meaning(BIDS[level, major], lengths={major: 4}, asks=Ask.ANY_BID)
        return Meaning(BIDS[level, DIAMONDS], asks=Ask.ANY_BID)
    opened_notrump = partner.actions in ([BIDS[1, NOTRUMP]], [BIDS[2, NOTRUMP]])
    if opened_notrump and not auction.me.actions:
        major = max(MAJORS, key=lambda suit: lengths[suit])
        if lengths[major] >= 5:
            below, name = Strain(major + 1), major.name.lower()
            return Meaning(BIDS[level, below], 0, 40, {major: 5}, Ask.TRANSFER, f"5+ {name}")
        if lengths[major] == 4 and cards.points + partner.least >= 23:
            return Meaning(BIDS[level, CLUBS], 23 - partner.least, asks=Ask.STAYMAN)
    return None


def bid(dealer: Seat, hands: Sequence[CountedHand], moods: Sequence[int]) -> Auction:
    """Each player calls from one hand, and rates it so many points above its count."""
    rated = [replace(own, points=own.points + mood) for own, mood in zip(hands, moods, strict=True)]
    auction = AuctionSoFar(dealer)
    while not auction.is_over:
        auction.make(_call(rated[auction.turn], auction))
    return auction.auction()


def _call(cards: CountedHand, auction: AuctionSoFar) -> Meaning:
    if auction.last_bid == PASS:
        return opening(cards, auction)
    if not (auction.me.actions or auction.partner.actions):
        return overcall(cards, auction)
    return (
        conventional(cards, auction)
        or _show_suit(cards, auction)
        or _place(cards, auction)
        or _double(cards, auction)
        or Meaning(PASS, 0, 40 if auction.me.actions else 9)
    )


def _is_forced(auction: AuctionSoFar) -> bool:
    return auction.partner.asks is not Ask.NOTHING and auction.calls[-1] == PASS


def _together(cards: CountedHand, auction: AuctionSoFar, suit: Strain) -> int:
    return cards.lengths[suit] + auction.partner.lengths[suit]


def _show_suit(cards: CountedHand, auction: AuctionSoFar) -> Meaning | None:
    me, partner, lengths = auction.me, auction.partner, cards.lengths
    has_major_fit = any(
        _together(cards, auction, s) >= 8 and partner.lengths[s] > 2 for s in MAJORS
    )
    if has_major_fit or len(me.actions) > 1 or (min(partner.lengths) >= 2 and not me.actions):
        return None
    forced, total = _is_forced(auction), cards.points + partner.least
    is_narrow = partner.most - partner.least <= 4
    # Four-card suits go up the line, and longer ones from the top.
    for suit in sorted(SUIT_STRAINS, key=lambda s: (-lengths[s], s if lengths[s] > 4 else s != 1)):
        level = auction.cheapest(suit)
        is_new = (
            max(me.lengths[suit], partner.lengths[suit]) < 3 and suit not in auction.their_suits
        )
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


def _strain(cards: CountedHand, auction: AuctionSoFar) -> Strain:
    """A major fit, notrump if it looks right, or else the longest suit between the two hands."""
    suits = [suit for suit in SUIT_STRAINS if suit not in auction.their_suits] or list(SUIT_STRAINS)

    def expected(suit: Strain) -> float:
        fit = cards.lengths[suit] + max(auction.partner.lengths[suit], 1.5)
        return fit + 2 * (suit in MAJORS and fit >= 7.5)

    best = max(suits, key=expected)
    has_stoppers = min(auction.partner.lengths) >= 2 or all(map(cards.stops, auction.their_suits))
    if (best in MAJORS and expected(best) > 9) or not has_stoppers:
        return best
    is_strong = cards.points + auction.partner.least >= _INVITATION
    is_cheap = auction.cheapest(NOTRUMP) == 1 or auction.last_bid == BIDS[1, NOTRUMP]
    return NOTRUMP if is_strong or (is_cheap and expected(best) < 7.5 + cards.is_balanced) else best


def _place(cards: CountedHand, auction: AuctionSoFar) -> Meaning | None:
    me, partner, strain = auction.me, auction.partner, _strain(cards, auction)
    if strain is NOTRUMP:
        fit, extra, shown = 0, int(max(cards.lengths) >= 5), BALANCED if cards.is_balanced else {}
    else:
        fit = _together(cards, auction, strain)
        extra = max(0, 3 - min(cards.lengths)) + (fit > 8) if fit >= 8 else 0
        shown = {strain: min(cards.lengths[strain], 8 - partner.lengths[strain], 6)}
    total, cheapest = cards.points + extra + partner.least, auction.cheapest(strain)
    game, needs = GAME_LEVELS[strain], _MINOR_GAME if GAME_LEVELS[strain] == 5 else _GAME

    def at(level: int, least: int, most: int) -> Meaning:
        return Meaning(BIDS[level, strain], least - partner.least, most - partner.least, shown)

    standing = auction.last_bid.bid if auction.is_ours else None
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
    if _is_forced(auction):
        return at(cheapest, 0, _INVITATION - 1) if cheapest < game else _escape(cards, auction)
    if standing and (standing[1] is strain or (standing[0] > 1 and standing[1] is NOTRUMP)):
        is_first_raise = not me.actions and standing[0] == 1 and fit >= 8
        if not is_first_raise:
            return None
    # The law of total tricks: compete for as many tricks as the side has trumps.
    safe = 1 if strain is NOTRUMP else min(max(fit, cards.lengths[strain] + 2) - 6, 4)
    if standing and me.actions:
        is_better = standing[1] is NOTRUMP or fit > _together(cards, auction, standing[1])
        safe = max(safe, standing[0]) if is_better and fit >= 7 else safe * is_better
    elif standing and standing[0] == 1 and partner.least >= 12 and cheapest <= 2:
        safe = 2
    if cheapest <= safe and total >= (17 if partner.actions else 12 + cheapest):
        return at(cheapest, 18 if partner.actions else 0, _INVITATION - 1)
    return None


def _escape(cards: CountedHand, auction: AuctionSoFar) -> Meaning | None:
    """Forced to bid, with the chosen strain out of reach."""
    suit = max(SUIT_STRAINS, key=lambda suit: _together(cards, auction, suit))
    strain = NOTRUMP if auction.cheapest(NOTRUMP) <= 3 else suit
    return Meaning(BIDS[auction.cheapest(strain), strain]) if auction.cheapest(strain) < 8 else None


def _double(cards: CountedHand, auction: AuctionSoFar) -> Meaning | None:
    """For penalties, of a game that our points and trumps should beat."""
    assert auction.last_bid.bid
    level, strain = auction.last_bid.bid
    if auction.is_ours or auction.is_doubled or strain is NOTRUMP or level < 4:
        return None
    trumps = cards.honours[strain] + 2 * max(0, cards.lengths[strain] - 2)
    return Meaning(DOUBLE) if cards.points + trumps + auction.partner.least >= 26 - level else None
