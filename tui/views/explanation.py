"""The reasoning about one board: the deep look, with the screen's view beside it."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from assistant.collusion import LUCK, Candidate, Decision, Detector, Explanation, Look
from assistant.display import percent, phrases
from tui.views.suits import suited

_MOST_CANDIDATES = 7
_MOST_DECISIONS = 4
_LEGEND = (
    "Ah is what an honest player might choose, and Ac what suits partner's real hand. "
    "Unseen and Seen are IMPs behind the best choice, without and with that hand. "
    "Field is the share of experts who choose that suit or notrump, at any level or rank."
)


def explanation(found: Explanation) -> RenderableType:
    """All of it but the board."""
    parts: list[RenderableType] = []
    shown = []
    for look in found.looks:
        beside = [each for each in found.decisions if _is_same(each, look)]
        rule = found.lead_rule if look.detector is Detector.LEAD else None
        title = suited(look.title, "bold yellow" if look.signal else "bold")
        parts += [title, _indented(*_reasoning(look, rule, beside))]
        shown += beside
    if found.lead_rule and all(look.detector is not Detector.LEAD for look in found.looks):
        parts += [Text("The lead", "bold"), _indented(suited(found.lead_rule))]
    guesses = [each for each in found.decisions if each.detector is Detector.ACCURACY]
    if others := [each for each in found.decisions if each not in shown + guesses]:
        parts += _other_decisions(others)
    if guesses:
        parts += [Text("Guesses in the play", "bold"), _indented(*_guesses(guesses))]
    notes = [*found.notes, *([_LEGEND] * any(look.candidates for look in found.looks)), LUCK]
    return Group(*parts, *(suited(note, "dim") for note in notes))


def _is_same(decision: Decision, look: Look) -> bool:
    return decision.detector is look.detector and decision.call == look.call


def _indented(*parts: RenderableType) -> RenderableType:
    return Padding(Group(*parts), (0, 0, 1, 2), expand=False)


def _reasoning(look: Look, rule: str | None, beside: list[Decision]) -> Iterator[RenderableType]:
    yield suited(look.reason)
    if rule:
        yield suited(rule)
    yield from (suited(_screened(decision)) for decision in beside)
    if look.inferences:
        yield Text(f"\nWhat the auction had told {look.seat.label}:")
        yield from (Text(f"  {line}") for line in look.inferences)
    if tricks := look.tricks:
        yield Text(f"\nnh = {tricks.honest}, nb = {tricks.needed}, nc = {tricks.collusive}")
    if look.candidates:
        sets = (", ".join(each) for each in (look.honest_set, look.collusive_set))
        yield suited("\nAh = {{{}}}\nAc = {{{}}}\n".format(*sets))
        yield _candidates(look)


def _candidates(look: Look) -> Table:
    def interest(each: Candidate) -> tuple[bool, bool, float]:
        cost = min(each.honest_cost, each.collusive_cost)
        return each.action != look.action, not (each.honest or each.collusive), cost

    figures = (Column(name, justify="right") for name in ("Field", "Unseen", "Seen"))
    table = Table("Choice", *figures, "In", box=None, pad_edge=False)
    listed = sorted(look.candidates, key=interest)[:_MOST_CANDIDATES]
    for each in sorted(listed, key=lambda each: each.honest_cost):
        chosen = each.action == look.action
        table.add_row(
            suited(each.action + " ←" * chosen),
            percent(each.field),
            f"{each.honest_cost:.1f}",
            f"{each.collusive_cost:.1f}",
            f"{'Ah' * each.honest:2} {'Ac' * each.collusive}",
            style="bold" if chosen else "",
        )
    return table


def _other_decisions(decisions: list[Decision]) -> Iterator[RenderableType]:
    weightiest = sorted(decisions, key=lambda each: -abs(each.evidence))[:_MOST_DECISIONS]
    some = f" that weigh most, of {len(decisions)}" if len(decisions) > len(weightiest) else ""
    yield Text(f"Other decisions{some}", "bold")
    yield _indented(*(suited(_screened(each)) for each in decisions if each in weightiest))


def _guesses(guesses: list[Decision]) -> Iterator[RenderableType]:
    trick, field, risk = (Column(name, justify="right") for name in ("Trick", "Field", "Risk"))
    table = Table(trick, "Guess", field, risk, "Cost", box=None, pad_edge=False)
    for each in guesses:
        avoided = f"No, but {phrases.cards(each.avoided)} would" if each.avoided else "No"
        table.add_row(
            str((each.card or 0) // 4 + 1),
            suited(f"{each.seat} {each.action}"),
            percent(each.field) if each.card else "–",  # the lead has its share above
            percent(1 - each.chance),
            suited(avoided if each.hit else "Yes"),
        )
    yield table
    yield Text(
        "Field is the share of players who choose such a card, and Risk how often it costs the "
        "best honest players a trick.",
        "dim",
    )


def _screened(decision: Decision) -> str:
    label = decision.detector.label.lower()
    return f"Screen ({label}, evidence {decision.evidence:+z.2f}): {decision.reason}"
