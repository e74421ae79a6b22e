import numpy as np
import pytest

from assistant import Level
from assistant.collusion.evidence import PAIR_BIAS, terms, weigh
from assistant.collusion.reports import Finding, Standing, Suspects

STAKES = np.array([0.06, 0.12, 0.25])


def evidence(decisions, bias):
    """Of a pair whose leans are +1 or -1, with this mean."""
    lean = np.where(np.arange(decisions) < decisions * (1 + bias) / 2, 1.0, -1.0)
    rows = terms(lean > 0, np.full(decisions, 0.5), lean, 1 + STAKES * lean[:, None])
    return weigh(rows.sum(0, dtype=np.int64, keepdims=True))[0]


def test_a_small_bias_is_not_flagged_however_long_the_partnership():
    found = evidence(20_000, 2 * PAIR_BIAS)
    assert found.z == pytest.approx(7.07, abs=0.02)
    assert found.evidence < 2


def test_the_same_z_from_a_strong_lean_is_flagged():
    found = evidence(800, 0.25)
    assert found.z == pytest.approx(7.07, abs=0.02)
    assert found.evidence > 4


def test_misses_count_against_suspicion():
    assert evidence(800, -0.1).evidence < evidence(800, 0).evidence < 0


@pytest.mark.parametrize(
    ("decisions", "value", "level"),
    [(19, 9, "too-few"), (20, 1.99, "normal"), (20, 2, "watch"), (20, 4, "review")],
)
def test_levels(decisions, value, level):
    assert Level.of(decisions, value) == level


def test_detectors_are_averaged_and_not_multiplied():
    findings = {"a": Finding(50, 0, 0, 0, 400.0), "b": Finding(50, 0, 0, 0, 3.0)}
    assert Standing.of(("x", "y"), 100, findings).evidence == pytest.approx(400 - np.log10(2))


def test_a_report_says_how_many_chance_would_flag():
    normal = Standing.of(("x", "y"), 100, {"a": Finding(50, 0, 0, 0, 0.0)})
    unscreened = Standing.of(("x", "z"), 1, {})
    assert Suspects((normal,) * 12_300 + (unscreened,)).by_chance == (
        "Of 12,300 with enough boards, chance alone would on average put at most "
        "123 at watch or above and 1.2 at review."
    )


def test_people_see_a_few_lucky_leads_last_and_without_a_figure():
    lucky = Standing.of(("x", "y"), 12, {"a": Finding(9, 8, 2, 2.0, 2.4)})
    normal = Standing.of(("x", "z"), 100, {"a": Finding(50, 0, 0, 0, -0.01)})
    assert [each.shown_evidence for each in Suspects((lucky, normal)).for_people] == ["0.0", "–"]
