"""An auction in rows, perhaps under the names of four seats or of two partners."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field

from assistant.bridge import PASS, Seat
from assistant.errors import UnreadableError
from assistant.formats.draft import Draft, pass_out
from assistant.formats.typed.auctions import TypedCalls, calls_of, refuse_one_sided
from assistant.formats.typed.labels import Label


@dataclass(slots=True)
class BiddingTable:
    heads: list[Label] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    is_broken: bool = False
    """Whether a row could not be read, or a second table was run into this one."""

    def describe(self, draft: Draft) -> None:
        """Add the calls, and the dealer that the columns show. Raises one of our errors."""
        if not self.rows:
            return
        if self.is_broken:
            draft.doubt("The auction may lack a row, or hold another auction's.")
        typed = calls_of("\n".join(self.rows))
        if self.heads:
            seats = self._seats()
            if any(head.role for head in self.heads):
                order = ", ".join(seat.label for seat in seats)
                draft.warn(f"The auction's columns were taken as {order}.")
            first = seats[self._first_column(draft)]
            if len(seats) == 2:
                typed = _uncontested(typed, dealt_before=draft.dealer is first.after(3))
                first = first.after(3) if draft.dealer is first.after(3) else first
            if draft.dealer not in (None, first):
                draft.doubt(
                    f"The dealer is given as {draft.dealer and draft.dealer.label},"
                    f" but the first call is under {first.label}."
                )
            draft.dealer = first
        elif len(self.rows) > 1 and len(calls_of(self.rows[0]).calls) == 2:
            refuse_one_sided(typed.calls)
        elif typed.calls == [PASS] * 4 and not (draft.dealer or draft.number):
            draft.passed_out = True  # whoever dealt
            return
        draft.calls, draft.alerts = typed.calls, typed.alerts

    def _seats(self) -> list[Seat]:
        for ouest in (False, True):
            seats = [head.seat.after(2 * (ouest and head.is_o)) for head in self.heads]
            if seats in ([seats[0].after(turn) for turn in range(0, 4, step)] for step in (1, 2)):
                return seats
        raise UnreadableError("The auction's columns are not in turn, so it was left out.")

    def _first_column(self, draft: Draft) -> int:
        """A first row starts late if it is short, indented, or starts with dashes."""
        width, row = len(self.heads), self.rows[0]
        start = len(row) - len(row.lstrip("- "))
        if dashes := len(row[:start].split()):
            shown = min(dashes, width - 1)
        else:
            shown = min(range(width), key=lambda at: abs(self.heads[at].start - start))
        counts = [len(calls_of(row).calls) for row in self.rows[:-1]]
        if not counts:
            return shown
        counted = min(max(width - counts[0], 0), width - 1)
        # Pasting often strips the indentation, so only its presence says anything.
        if shown not in (0, counted) or set(counts[1:]) - {width} or counts[0] > width:
            draft.doubt("The auction's rows do not fill its columns, so who called is not sure.")
            return shown
        return counted


def _uncontested(typed: TypedCalls, *, dealt_before: bool) -> TypedCalls:
    """Under two partners' names, the opponents pass throughout."""
    calls = [PASS] * dealt_before
    for at, call in enumerate(typed.calls):
        if at and call == PASS and not any(later != PASS for later in typed.calls[at:]):
            pass_out(calls)
            break
        calls += [PASS, call] if at else [call]
    alerts = [dataclasses.replace(a, index=2 * a.index + dealt_before) for a in typed.alerts]
    return TypedCalls(calls, alerts)
