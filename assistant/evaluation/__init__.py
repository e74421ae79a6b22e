"""Point counts and other measures of a hand."""

from assistant.evaluation.guidance import Targets, Zone
from assistant.evaluation.points import MEASURES, DealPoints, HandPoints, PartnershipPoints

__all__ = ["MEASURES", "DealPoints", "HandPoints", "PartnershipPoints", "Targets", "Zone"]
