"""A pair's boards at the table, each with the reasoning about it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant.club import Dossier, Exhibit
from assistant.collusion import LUCK, Explanation
from tui.app.appearance import Pen
from tui.app.deal import solving
from tui.app.deal.view import BoardView
from tui.app.dialogs.reader import heading
from tui.app.jobs import explained, job
from tui.app.page import Page
from tui.app.widgets.panel import View
from tui.views.explanation import explanation

_MOST_DECISIONS = 3


class ExhibitScreen(Page):
    TAB = "club"
    AUTO_FOCUS = "#table"
    ABOUT = f"""A board in evidence

        The board opens at the call or card that weighed most. Take that player’s seat with V to see
        only what they could see. Tab moves to the reasoning, to scroll it.

        The deep look values each choice twice: over hands that partner might have held, and with
        the hand that partner did hold. A choice that only the real hand justifies is a signal.
        {LUCK}"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", key_display="Esc", tooltip="Back to their boards"),
        Binding("x", "strike", "Dismiss", tooltip="Dismiss this board, or reinstate it"),
    ]

    def __init__(
        self,
        dossier: Dossier,
        exhibits: Sequence[Exhibit],
        place: int,
        turned: Callable[[int], None],
        strike: Callable[[], None],
    ) -> None:
        super().__init__()
        self._dossier, self._exhibits, self._first, self._turned = dossier, exhibits, place, turned
        self._strike = strike
        self.view = BoardView().add_class("answering")

    def body(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.view.show([each.board for each in self._exhibits], self._first)
        self._explain()

    def action_strike(self) -> None:
        self.dismiss()
        self._strike()

    @on(BoardView.Turned)
    @job("explain")
    async def _explain(self) -> None:
        place, aside = self.view.listing.place, self.view.aside
        exhibit = self._exhibits[place]
        self._turned(place)
        if crux := exhibit.crux:
            self.view.mark(call=crux.call, card=crux.card)

        def put(deep_look: View) -> None:
            aside.show(
                lambda pen: Group(
                    *_screened(pen, exhibit), heading(pen, "The deep look"), deep_look(pen)
                )
            )

        aside.caption("The reasoning", f"{place + 1} of {len(self._exhibits)}")
        aside.scroll_home(animate=False)
        put(lambda pen: pen.muted("Looking…"))
        await asyncio.sleep(solving.REST_SECONDS)
        side = exhibit.seats[0].side
        try:
            agreements = {side: self._dossier.agreements}
            found = await self.kibitz.engine.explain(exhibit.board, agreements=agreements)
        except Exception as error:
            refusal = explained(error)
            put(lambda pen: pen.muted(pen.private(refusal)))
            return
        # Their opponents are not in question, and the screen's view is already above.
        looks = tuple(look for look in found.looks if look.seat in exhibit.seats)
        declaring = exhibit.board.declarer and exhibit.board.declarer.side is side
        theirs = replace(
            found, looks=looks, decisions=(), lead_rule=None if declaring else found.lead_rule
        )
        put(lambda pen: explanation(_without_free_text(theirs) if pen.masked else theirs))


def _without_free_text(found: Explanation) -> Explanation:
    """These can quote a record's warnings, or a director's note of the pair's carding."""
    return replace(found, notes=(), lead_rule=None)


def _screened(pen: Pen, exhibit: Exhibit) -> Iterator[RenderableType]:
    if exhibit.dismissal:
        yield Text(f"Dismissed: {pen.private(exhibit.dismissal.reason)}\n", pen.ink.accent)
    elif exhibit.loose:
        yield Text("Loose: it came in no whole session, and does not count.\n", pen.ink.accent)
    for decision in sorted(exhibit.decisions, key=lambda d: d != exhibit.crux)[:_MOST_DECISIONS]:
        yield heading(pen, f"{decision.detector.label}, {decision.evidence:+z.2f}")
        yield Text(f"{decision.reason}\n")
