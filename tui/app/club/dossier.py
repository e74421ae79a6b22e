"""One pair or player: the findings, the evidence over time, and the boards behind it."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from assistant.club import Dossier, Exhibit, Selection
from assistant.collusion import CAUTION, Detector
from assistant.display import count, phrases
from tui.app.appearance import Pen
from tui.app.club import chart, findings, forms
from tui.app.club.exhibits import ExhibitScreen
from tui.app.jobs import job
from tui.app.page import Page
from tui.app.widgets.listing import Column, Listing
from tui.app.widgets.panel import Panel, ScrollPanel

MOST_BOARDS = 100


class DossierPanels(Container):
    def __init__(self) -> None:
        super().__init__()
        self._findings, self._chart = ScrollPanel(id="findings"), Panel(id="chart")

    def compose(self) -> ComposeResult:
        yield from (self._findings, self._chart)

    def show(self, dossier: Dossier | None) -> None:
        text, plot = self._findings, self._chart
        plot.caption("Evidence over time", chart.LEGEND)
        if dossier:
            text.caption(
                lambda pen: pen.names(dossier.standing.players),
                count(dossier.standing.boards, "board"),
            )
            text.show(lambda pen: findings.dossier(pen, dossier, text.room))
            plot.show(lambda pen: chart.chart(pen, dossier, plot.room))
        else:
            text.caption("")
            text.show(lambda _: "")
            plot.show(lambda _: "")


def _decision(pen: Pen, exhibit: Exhibit) -> Text | str:
    if exhibit.dismissal:
        return pen.muted(f"Dismissed: {pen.private(exhibit.dismissal.reason)}")
    if not (crux := exhibit.crux):
        return pen.muted("Not evidence")
    if exhibit.loose:
        return pen.muted(f"Loose: {crux.seat.label} {crux.action}")
    share = pen.muted(
        f", as {crux.field:.0%} would" if crux.field >= 0.01 else ", as under 1% would"
    )
    return Text.assemble(f"{crux.seat.label} {crux.action}", share)


_COLUMNS = (
    Column[Exhibit]("Date", lambda pen, each: pen.muted(str(each.board.date)), 10),
    Column[Exhibit](
        "Bd", lambda pen, each: pen.muted(phrases.number(pen.board(each.board))), 3, "right"
    ),
    Column[Exhibit]("Event", lambda pen, each: pen.private(each.board.event or ""), 28, needs=120),
    Column[Exhibit]("Contract", lambda _, each: phrases.contract(each.board), 10),
    Column[Exhibit]("Decision", _decision),
    Column[Exhibit](
        "Weight", lambda _, each: "" if each.dismissal else f"{each.weight:+z.2f}", 6, "right"
    ),
)


class DossierScreen(Page):
    TAB = "club"
    AUTO_FOCUS = "#exhibits"
    ABOUT = f"""A pair’s evidence

        Open a board to see the reasoning beside its cards. Read the boards that tell against
        suspicion too. {CAUTION}

        Hits are decisions that suited the unseen cards best, beside the number expected of honest
        players. Evidence is a power of ten: watch starts at 2, and review at 4. A board’s weight is
        what it alone is worth, on the same scale.

        The chart follows their evidence as the boards came in. Each dot is where another pair or
        player stands now, and the shading covers nine in ten of them.

        Dismissing boards or recording agreements can lower a level, and never raises one."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", key_display="Esc", tooltip="Back to the club"),
        Binding("e", "export", "Export case", tooltip="Export a case file"),
        Binding("x", "strike", "Dismiss", tooltip="Dismiss this board, or reinstate it"),
        Binding("a", "turn_over", "For/against", tooltip="Boards against suspicion, or for it"),
        Binding("d", "next_detector", "Detector", tooltip="Order the boards by the next detector"),
        Binding("v", "verdict", "Verdict", tooltip="Note a verdict"),
        Binding("g", "agreements", "Agreements", tooltip="Record a pair’s agreements"),
    ]

    def __init__(self, players: tuple[str, ...], within: Selection) -> None:
        super().__init__()
        self._players, self._within = players, within
        self._dossier: Dossier | None = None
        self._detector: Detector | None = None
        self._misses = False
        self._panels, self._listing = DossierPanels(), Listing(*_COLUMNS, id="exhibits")

    def body(self) -> ComposeResult:
        yield from (self._panels, self._listing)

    def on_mount(self) -> None:
        self._listing.say("Finding their boards…")
        self.watch(self.app, "club_changes", self._reload)

    def _reload(self) -> None:
        self._load(self._listing.row)

    @job("load")
    async def _load(self, before: Exhibit | None = None) -> None:
        club, within = await self.kibitz.club(), self._within
        hits, misses = (0, MOST_BOARDS) if self._misses else (MOST_BOARDS, 0)
        self._dossier = await club.dossier(
            *self._players, within=within, detector=self._detector, hits=hits, misses=misses
        )
        self._panels.show(self._dossier)
        detector = self._detector = self._detector or self._dossier.leading
        exhibits = self._dossier.hits + self._dossier.misses
        ids = [each.id for each in exhibits]
        self._listing.show(exhibits, ids.index(before.id) if before and before.id in ids else 0)
        self._listing.say("This detector has no such board of theirs. D tries the next.")
        way = "against" if self._misses else "for"
        self._listing.caption(f"{detector.label}: most {way} suspicion first", "")

    @on(Listing.Chosen)
    def _open(self) -> None:
        if self._dossier:
            listing = self._listing
            self.app.push_screen(
                ExhibitScreen(
                    self._dossier, listing.rows, listing.place, listing.go_to, self.action_strike
                )
            )

    def action_turn_over(self) -> None:
        self._misses = not self._misses
        self._load()

    def action_next_detector(self) -> None:
        if self._detector:
            every = list(Detector)
            self._detector = every[(every.index(self._detector) + 1) % len(every)]
            self._load()

    @job("paperwork")
    async def action_export(self) -> None:
        self.ask_for(forms.case_file(await self.kibitz.club(), self._players, self._within))

    @job("paperwork")
    async def action_strike(self) -> None:
        club, exhibit = await self.kibitz.club(), self._listing.row
        if exhibit and exhibit.dismissal:
            self.ask_for(forms.reinstatement(club, self._players, exhibit))
        elif exhibit:
            self.ask_for(forms.dismissal(club, self._players, exhibit))

    @job("paperwork")
    async def action_verdict(self) -> None:
        self.ask_for(forms.verdict(await self.kibitz.club(), self._players))

    @job("paperwork")
    async def action_agreements(self) -> None:
        if self._dossier and len(self._players) == 2:
            self.ask_for(forms.agreements(await self.kibitz.club(), self._dossier))
        else:
            self.kibitz.tell("Agreements belong to a pair.")
