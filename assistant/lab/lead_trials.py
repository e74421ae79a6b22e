"""How often the lead screen flags honest pairs, and how soon it flags planted cheats."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.evidence import LEAN, PAIR_BIAS, weigh, z_and_evidence
from assistant.collusion.lead_bets import PLAUSIBLE, score_leads
from assistant.collusion.reports import REVIEW_ODDS, WATCH_ODDS, Finding
from assistant.collusion.screen import Screen
from assistant.lab.lead_corpus import LeadCorpus, Pair
from models.leads import Doubles

FEWEST_DECISIONS = 20
_LEADS_A_LOOK = 6  # a club night of 24 boards


@dataclass(frozen=True)
class Rates:
    """How many of so many pairs reached each level."""

    pairs: int
    watch: int
    """Includes those who went on to review."""
    review: int

    @classmethod
    def of(cls, evidence: Doubles) -> Rates:
        levels = (np.log10(WATCH_ODDS), np.log10(REVIEW_ODDS))
        return cls(len(evidence), *(int((evidence >= level).sum()) for level in levels))


class Trials:
    """Experiments on one corpus. Each lead is scored by the net that never saw its deal."""

    def __init__(self, corpus: LeadCorpus, screen: Screen, seed: int) -> None:
        self._corpus, self._leads, self._field = corpus, corpus.leads, screen.field
        self._expected = screen.expect(corpus.leads)
        self._scores = self._score(corpus.leads.led)
        self._random = np.random.default_rng(seed)

    def standard(self, labelled: Collection[Pair], honest: int) -> Iterator[tuple[str, Rates]]:
        """The trials that the manual reports. A pair is on lead on about half of its boards."""
        unlabelled = [found for pair, found in self.real_pairs().items() if pair not in labelled]
        for least in (FEWEST_DECISIONS, 100):
            evidence = np.array([f.evidence for f in unlabelled if f.decisions >= least])
            yield f"Real unlabelled pairs with {least} leads or more", Rates.of(evidence)
        yield "Honest, 1,000 leads", self.honest(honest, 1000)
        for cheat, rule, rate, leads in (
            ("Partner's best suit always", self.best_suit, 1.0, 50),
            ("Partner's best suit one time in four", self.best_suit, 0.25, 250),
            ("Best plausible suit half the time", self.best_plausible_suit, 0.5, 500),
        ):
            yield f"{cheat}, {leads} leads", self.planted(rule, rate, 2000, leads, decoy=False)
            yield "  its honest decoy, 500 leads", self.planted(rule, rate, 2000, 500, decoy=True)

    def real_pairs(self) -> Mapping[Pair, Finding]:
        """Most suspicious first."""
        pair, deal = self._corpus.pair, self._leads.deal_hash
        _, once = np.unique(np.column_stack([pair, deal]), axis=0, return_index=True)
        once = once[pair[once] >= 0]
        tallies = np.zeros((len(self._corpus.pairs), self._scores.shape[1]), np.int64)
        np.add.at(tallies, pair[once], self._scores[once])
        findings = zip(self._corpus.pairs, weigh(tallies), strict=True)
        return dict(sorted(findings, key=lambda found: -found[1].evidence))

    def pooled(self) -> Finding:
        """The whole corpus, as if one pair had played it."""
        return weigh(self._scores.sum(0, dtype=np.int64, keepdims=True))[0]

    def honest(self, pairs: int, leads: int) -> Rates:
        """Pairs that draw real leads at random, each with a bias of its own towards partner."""
        lean = self._scores[:, LEAN] / self._scores[:, LEAN].std()

        def careers() -> Iterator[NDArray[np.int64]]:
            for bias in self._random.normal(0, PAIR_BIAS, pairs):
                # Accepting in proportion to 1 + bias × lean shifts the mean lean by `bias`.
                drawn = self._random.integers(len(lean), size=3 * leads)
                yield drawn[2 * self._random.random(len(drawn)) < 1 + bias * lean[drawn]][:leads]

        return _highest_levels(self._scores, careers())

    def planted(
        self,
        rule: Callable[[Doubles], NDArray[np.int64]],
        rate: float,
        pairs: int,
        leads: int,
        *,
        decoy: bool,
    ) -> Rates:
        """Pairs that follow `rule`, given partner's support, on this share of their leads.

        A decoy follows it with the partner of another deal: as odd as the cheat, but honest.
        """
        support = self._leads.support
        cheated = rule(self._random.permutation(support) if decoy else support)
        acts = self._random.random(len(cheated)) < rate
        scores = self._score(np.where(acts, cheated, self._leads.led))
        return _highest_levels(scores, self._random.integers(len(scores), size=(pairs, leads)))

    def best_suit(self, support: Doubles) -> NDArray[np.int64]:
        return np.asarray(np.where(self._leads.views.held, support, -np.inf).argmax(1))

    def best_plausible_suit(self, support: Doubles) -> NDArray[np.int64]:
        return self.best_suit(np.where(self._expected.policy >= PLAUSIBLE, support, -np.inf))

    def _score(self, led: NDArray[np.int64]) -> NDArray[np.int32]:
        return score_leads(replace(self._leads, led=led), self._expected, self._field)


def _highest_levels(scores: NDArray[np.int32], careers: Iterable[NDArray[np.int64]]) -> Rates:
    """Look at each pair after every club night, and keep the worst that was ever seen."""
    highest = []
    for rows in careers:
        tallies = scores[rows].cumsum(0, dtype=np.int64)
        looks = tallies[FEWEST_DECISIONS - 1 :][::-_LEADS_A_LOOK]
        highest.append(z_and_evidence(looks)[1].max())
    return Rates.of(np.array(highest))
