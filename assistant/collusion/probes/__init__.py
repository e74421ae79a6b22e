"""The kinds of decision that the screen weighs. A detector is one or more of them."""

from assistant.collusion.probes.bids import ContractBid
from assistant.collusion.probes.defence import LaterLead
from assistant.collusion.probes.doubles import PenaltyDouble
from assistant.collusion.probes.guesses import Finesse
from assistant.collusion.probes.leads import OpeningLead
from assistant.collusion.probes.probe import Probe
from assistant.collusion.probes.sight import LeadThroughStrength, Overcall

__all__ = ["CONTRACT_BID", "OPENING_LEAD", "PROBES", "Probe"]

OPENING_LEAD, CONTRACT_BID = OpeningLead(), ContractBid()

PROBES: tuple[Probe, ...] = (
    OPENING_LEAD,
    CONTRACT_BID,
    PenaltyDouble(),
    LaterLead(),
    Finesse(),
    LeadThroughStrength(),
    Overcall(),
)
