"""What a pair has declared that it plays."""

from __future__ import annotations

import re
from dataclasses import dataclass

from assistant.collusion.reports import Detector

_ARTIFICIAL = re.compile(
    r"precision|relay|artificial|moscito|fantunes|forcing pass|transfer (walsh|responses)|t-walsh"
    r"|(strong|big|blue|polish|swedish|viking|mixed) (club|diamond|1?[♣♦]|1[cd]\b)|\bwj\d*\b"
)
_TELLING_SIGNALS = re.compile(r"lavinthal|mckenney|suit.pref|odd.even|roman|italian|smith|obvious")


@dataclass(frozen=True, slots=True)
class Agreements:
    """In the pair's own words: "Precision"; "3rd and 5th leads, odd-even discards"."""

    system: str = ""
    carding: str = ""

    def excuses(self, detector: Detector) -> bool:
        """Whether partner lawfully tells this pair more than the field's partners do."""
        if detector in (Detector.BID, Detector.DOUBLE):
            return bool(_ARTIFICIAL.search(self.system.casefold()))
        return detector is Detector.DEFENCE and bool(
            _TELLING_SIGNALS.search(self.carding.casefold())
        )
