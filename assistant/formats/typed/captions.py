"""What is written around typed hands: board, dealer, vulnerability, auction, contract and lead."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from assistant.bridge import Deal, Seat, Vulnerability
from assistant.errors import AmbiguousError, IllegalError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.notation import Outcome
from assistant.formats.typed import phrases
from assistant.formats.typed.auctions import BiddingTable
from assistant.formats.typed.phrases import BID, CARD, RESULT, RISK, SCORE
from assistant.formats.typed.spelling import SEAT, SEAT_WORDS, SYMBOLS

_Fact = TypeVar("_Fact")
_IS = r"(?: is)? *+[-:=]* *+"
_CONTRACT = rf"(?<![\w][.])(?P<bid>{BID})(?P<risk>{RISK})?"
_BY = (
    rf"(?:,? (?:played )?by | ?\(?(?!(?:{SEAT}) ?:))(?P<declarer>{SEAT})"
    rf"(?P<late_risk>{RISK})?\)?"
)
_THEN = rf"(?:,? ?(?P<result>{RESULT}))"
_FOR = rf"(?:,? (?:for )?(?P<score>{SCORE}))"
# After a declarer, a number too high to be "making five" is the tricks taken.
_OUTCOME = rf"(?:{_THEN}| (?P<taken>[89]|1[0-3])(?= *$|[,;]| {SCORE}))?{_FOR}?"
_PATTERNS = (
    r"(?:board|br?d)\.?(?: no\.?)? ?[:#]? ?(?P<number>[0-9]{1,4})(?!\.\w)",
    rf"(?:dealer|dlr|donneur|teiler|gever){_IS}(?P<dealer>{SEAT})",
    rf"(?P<dealer>{SEAT}) (?:deals|dealt|donneur|(?:is (?:the )?)?dealer)"
    rf"(?! *[:=]| (?:{SEAT}) *(?:$|[,;.]))",
    rf"(?:(?:dealer|dlr){_IS})?(?P<dealer>{SEAT}) ?/ ?(?P<only>{phrases.SIDES})(?: vul\w*)?",
    *phrases.VULNERABILITY_PATTERNS,
    rf"(?:the )?(?:opening )?lead{_IS}(?:the )?(?P<lead>{CARD})",
    rf"(?P<leader>{SEAT}) (?:leads|led):? (?:the )?(?P<lead>{CARD})",
    rf"(?P<lead>{CARD}) (?:led|lead(?! *:))",
    rf"(?:the )?play *: *(?P<play>{CARD}(?:[-,; ]+{CARD})*)",
    rf"(?:contract|result){_IS}(?P<passed_out>pass(?:ed out)?|all pass)",
    rf"(?:(?:final )?contract|result){_IS}{_CONTRACT}(?:{_BY})?{_OUTCOME}",
    rf"contract{_IS}(?P<bid>[1-7] [shdc♠♥♦♣])(?P<risk>{RISK})?(?:{_BY})?{_OUTCOME}",
    rf"{_CONTRACT}{_BY}{_OUTCOME}",
    rf"{_CONTRACT}{_THEN}{_FOR}?",
    rf"^{_CONTRACT}[-/](?P<declarer>{SEAT}){_OUTCOME}(?= *$|[,;.])",
    rf"^(?P<declarer>{SEAT}):? {_CONTRACT}{_THEN}{_FOR}?",
    rf"(?P<declarer>{SEAT}) (?:plays|declares|is in)(?: in)? {_CONTRACT}{_OUTCOME}",
    rf"declarer{_IS}(?P<declarer>{SEAT})(?!:? ?[-AKQJTx0-9 ]+,? H\b)",  # S may be spades
    rf"(?P<declarer>{SEAT}) (?:declares|is declarer)",
    rf"(?:result|tricks) *+:? *+(?P<result>{RESULT}|[0-9]{{1,2}})",
    rf"(?:result|score) *+:? *+(?P<score>{SCORE})",
    rf"(?P<result>(?=down|ma[dk]){RESULT})",
    r"(?:scoring *: *)?(?P<scoring>imps?|mps?|match ?points?|butler)",
    r"^(?:you|i) (?:hold|have)",
    r"(?:the )?(?:auction|bidding)(?= *:| *$)",
)
_ONLY_CARDS = re.compile(rf"(?:[NESW]:|[AKQJTakqjtXx0-9{SYMBOLS} .,]|-(?! ?[0-9]))*")


@cache
def _captions() -> list[re.Pattern[str]]:
    """Compiled on first use, since that takes longer than counting a hand's points."""
    ending = rf"(?!\w|[-/](?:{SEAT})\b)(?: *:|[,;.])?"
    return [
        *(re.compile(rf"(?i)\b{pattern}{ending}") for pattern in _PATTERNS),
        # Only the bracket is the caption: the seat before it still labels its hand.
        re.compile(r"(?i)(?<=[a-z] )\((?P<role>dealer|declarer)\)"),
    ]


def captions_in(line: str) -> Iterator[re.Match[str]]:
    """From left to right, and the longest where several start together."""
    if _ONLY_CARDS.fullmatch(line):
        return
    found = [match for caption in _captions() if (match := caption.search(line))]
    while found:
        first = min(found, key=lambda match: (match.start(), -match.end()))
        if "role" not in first.groupdict() or _seat_before(first):
            yield first
        found = [later for match in found if (later := match.re.search(line, first.end()))]


def _seat_before(caption: re.Match[str]) -> str | None:
    word = caption.string[: caption.start()].split()[-1]
    return word if word.lower() in SEAT_WORDS else None


@dataclass(slots=True)
class Captions:
    facts: dict[str, list[str]] = field(default_factory=dict)
    contracts: list[dict[str, str]] = field(default_factory=list)
    """Each statement of a contract, with the declarer and result that it gives."""
    table: BiddingTable = field(default_factory=BiddingTable)

    def __bool__(self) -> bool:
        return bool(self.facts or self.contracts or self.table.rows)

    def note(self, caption: re.Match[str]) -> None:
        stated = {name: value for name, value in caption.groupdict().items() if value}
        if "role" in stated:
            stated = {stated["role"].lower(): _seat_before(caption) or ""}
        if "bid" in stated:
            self.contracts.append(stated)
            return
        for name, value in stated.items():
            self.facts.setdefault(name, []).append(value)

    def declarer(self) -> Seat | None:
        draft = Draft(deal=Deal())
        self.describe(draft, "")
        draft.settle_contract()
        return draft.declarer

    def describe(self, draft: Draft, unread: str) -> None:
        """Add the captions to the board. One that cannot be read becomes a doubt."""
        draft.number = _only(draft, "board number", self.facts.get("number", []))
        draft.dealer = _only(draft, "dealer", self._seats("dealer"))
        draft.scoring = _only(draft, "scoring", map(notation.scoring_of, self._all("scoring")))
        with draft.doubting():
            self.table.describe(draft)
        self._describe_conditions(draft, unread)
        with draft.doubting():
            self._describe_play(draft)
        self._describe_result(draft)

    def _describe_play(self, draft: Draft) -> None:
        play = phrases.cards_named(" ".join(self._all("play")))
        if lead := _only(draft, "lead", [*map(phrases.card_named, self._all("lead")), *play[:1]]):
            draft.play = play or [lead]
            _only(draft, "leader", [*self._seats("leader"), draft.deal.holder(lead)])

    def _describe_conditions(self, draft: Draft, unread: str) -> None:
        fitting = phrases.vulnerabilities_fitting(self.facts)
        if not fitting:
            draft.doubt("The vulnerability is given in two ways that disagree.")
        # The number says nothing of a board whose captions differ from it, or might.
        number = notation.integer_of(draft.number)
        if number and not re.search(r"(?i)vul|dealer|deals|\b(?:nv|red|white|green)\b", unread):
            dealer, vulnerable = Seat.dealer_of(number), Vulnerability.of_board(number)
            if draft.dealer in (None, dealer) and vulnerable in fitting:
                draft.dealer, fitting = dealer, [vulnerable]
        if len(fitting) == 1:
            draft.vulnerability = fitting[0]
        elif len(fitting) == 2:
            draft.warn(f"The vulnerability could be {fitting[0]} or {fitting[1]}: say which.")

    def _describe_result(self, draft: Draft) -> None:
        for stated in self.contracts:
            with draft.doubting():
                risk = stated.get("risk", "") + stated.get("late_risk", "")
                contract = phrases.contract_named(stated["bid"], risk)
                draft.state(Outcome(contract, SEAT_WORDS.get(stated.get("declarer", "").lower())))
        for declarer in self._seats("declarer"):
            draft.state_declarer(declarer)
        if self._all("passed_out"):
            draft.state(Outcome(None))
        given, scores = self._results("result") + self._results("taken"), self._results("score")
        if not (given or scores):
            return
        draft.settle_contract()
        with draft.doubting():
            tricks = [phrases.tricks_named(result, draft.contract) for result in given]
            draft.tricks = _only(draft, "number of tricks", tricks)
            for score in scores if draft.contract else ():
                _describe_score(draft, score)
        if not draft.contract:
            draft.warn("A result is given without a contract, and was left out.")

    def _results(self, name: str) -> list[str]:
        return [stated[name] for stated in self.contracts if name in stated] + self._all(name)

    def _all(self, name: str) -> list[str]:
        return self.facts.get(name, [])

    def _seats(self, name: str) -> list[Seat | None]:
        return [SEAT_WORDS.get(word.lower()) for word in self._all(name)]


def _describe_score(draft: Draft, score: str) -> None:
    """A score confirms the result, or supplies it. Raises one of our errors if it cannot."""
    contract = draft.contract
    assert contract
    fits = phrases.tricks_scoring(score, contract, draft.declarer, draft.vulnerability)
    if draft.tricks in fits:
        return
    if not fits or draft.tricks is not None:
        margin = "" if draft.tricks is None else contract.outcome(draft.tricks)
        raise IllegalError(f"{contract}{margin} cannot score {score} on this board.")
    if len(fits) > 1:
        readings = " or ".join(f"{contract}{contract.outcome(won)}" for won in fits)
        raise AmbiguousError(f"A score of {score} could be {readings}: write the one that it was.")
    [draft.tricks] = fits


def _only(draft: Draft, name: str, values: Iterable[_Fact | None]) -> _Fact | None:
    """The first statement of a fact. Another that differs is a doubt."""
    stated = list(dict.fromkeys(value for value in values if value is not None))
    if len(stated) > 1:
        draft.doubt(f"The {name} is given as both {stated[0]} and {stated[1]}.")
    return stated[0] if stated else None
