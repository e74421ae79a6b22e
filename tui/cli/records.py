"""The objects that `--json` prints. Scripts depend on them: add fields, and change none."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from assistant.bridge import SEATS, STRAINS, Board, TrickTable
from assistant.collusion.reports import Standing
from assistant.evaluation import DealPoints
from assistant.formats import jsonl
from assistant.questions.answer import Answer
from assistant.results import (
    BlindReview,
    Digest,
    Dossier,
    Exhibit,
    Import,
    ImportSummary,
    Suggestion,
)
from assistant.solver import Solution

if TYPE_CHECKING:
    from assistant.analysis.lead_advice import LeadAdvice
    from assistant.analysis.prediction import Prediction

Record = dict[str, Any]


def points(board: Board, counted: DealPoints) -> Iterator[Record]:
    for seat, hand in counted.hands.items():
        side = counted.partnerships.get(seat.side)
        yield {
            "board": board.number,
            "seat": str(seat),
            "hand": str(hand.hand),
            "shape": hand.hand.shape,
            **hand.measures,
            "support_points": {str(suit): n for suit, n in hand.support_points.items()},
            "partner_needs": {
                "work": asdict(hand.work_needed),
                "bamberger": asdict(hand.bamberger_needed),
            },
            "partnership": side
            and asdict(side) | {"work_zone": side.work_zone, "bamberger_zone": side.bamberger_zone},
            "warnings": board.warnings,
        }


def prediction(board: Board, predicted: Prediction) -> Record:
    return _tricks(board, predicted.tricks) | {"layouts": predicted.layouts}


def solution(board: Board, solved: Solution | Prediction) -> Record:
    if not isinstance(solved, Solution):
        # `tricks` promises exact results, so a script must never find a guess there.
        guess = _tricks(board, solved.tricks)
        return guess | {"tricks": None, "par_ns": None, "par": None, "predicted": guess["tricks"]}
    contracts = [
        {"contract": str(c.contract), "declarers": list(map(str, c.declarers)), "tricks": c.tricks}
        for c in solved.par.contracts
    ]
    return _tricks(board, solved.tricks) | {"par_ns": solved.par.score_ns, "par": contracts}


def leads(advice: LeadAdvice) -> Iterator[Record]:
    for option in advice.options:
        record: Record = {"card": str(option.card)}
        for name in ("defeats", "tricks", "imps", "matchpoints"):
            estimate = getattr(option, name)
            record |= {name: round(estimate.mean, 4), f"{name}_error": round(estimate.error, 4)}
        experts = option.experts and round(option.experts, 4)
        effort = {"layouts": advice.progress.layouts, "solved": advice.progress.solved}
        yield record | {"experts": experts} | effort


def answer(question: str, given: Answer) -> Record:
    return {
        "question": question,
        "answer": given.headline,
        "tables": [asdict(table) for table in given.tables],
        "notes": given.notes,
        "board": given.board and jsonl.record_of(given.board),
    }


def standing(ranked: Standing) -> Record:
    return {
        "players": ranked.players,
        "boards": ranked.boards,
        "level": ranked.level,
        "evidence": round(ranked.evidence, 4),
        "detectors": {name: _tidy(asdict(found)) for name, found in ranked.detectors.items()},
    }


def dossier(shown: Dossier, hits: Sequence[Exhibit], misses: Sequence[Exhibit]) -> Record:
    rates = shown.field.rates.items()
    return standing(shown.standing) | {
        "unadjusted": standing(shown.unadjusted),
        "reach": shown.standing.reach,
        "course": [_tidy(asdict(point)) for point in shown.course],
        "field": {
            "size": shown.field.size,
            "higher": shown.field.higher,
            "rates": {name: _tidy({"observed": o, "expected": e}) for name, (o, e) in rates},
        },
        "parts": list(map(standing, shown.parts)),
        "signals": {name: _tidy(asdict(signals)) for name, signals in shown.signals.items()},
        "skill": _tidy(asdict(shown.skill)),
        "spellings": shown.spellings,
        **asdict(shown.agreements),
        "dismissals": [_tidy(asdict(each)) for each in shown.dismissals],
        "notes": [_tidy(asdict(note)) for note in shown.notes],
        "blind_reviews": list(map(blind_review, shown.blind_reviews)),
        "hits": list(map(_exhibit, hits)),
        "misses": list(map(_exhibit, misses)),
        "model": shown.model,
    }


def blind_review(review: BlindReview) -> Record:
    return _tidy(asdict(review) | {"agreed": review.agreed}) | {"chance": review.chance}


def digest(made: Digest) -> Record:
    facts = ("since", "imports", "new_boards", "boards", "last_import", "stalled", "erasures")
    return _tidy({name: getattr(made, name) for name in (*facts, "watch", "review")}) | {
        "moves": [standing(move.standing) | {"before": move.before} for move in made.moves],
        "priorities": [standing(priority.standing) for priority in made.priorities],
    }


def plain(fields: Import | Suggestion) -> Record:
    return _tidy(asdict(fields))


def import_summary(summary: ImportSummary) -> Record:
    counts = ("boards", "new", "updated", "known", "skipped", "evidence")
    unfit = {reason.name.lower(): boards for reason, boards in summary.unfit.items()}
    return {name: getattr(summary, name) for name in counts} | {"not_evidence": unfit}


def _exhibit(exhibit: Exhibit) -> Record:
    return {
        "id": exhibit.id,
        "weight": round(exhibit.weight, 4),
        "dismissed": exhibit.dismissal is not None,
        "decisions": [_tidy(asdict(d)) | {"seat": str(d.seat)} for d in exhibit.decisions],
        "board": jsonl.record_of(exhibit.board),
    }


def _tidy(fields: Record) -> Record:
    """With dates as ISO text, and figures to four places."""

    def tidied(value: object) -> object:
        if isinstance(value, dict):
            return _tidy(value)
        if isinstance(value, datetime.date):
            return value.isoformat()
        return round(value, 4) if isinstance(value, float) else value

    return {name: tidied(value) for name, value in fields.items()}


def _tricks(board: Board, table: TrickTable) -> Record:
    tricks = {str(seat): {str(s): table[seat, s] for s in STRAINS} for seat in SEATS}
    return {"board": board.number, "tricks": tricks, "warnings": board.warnings}
