from .named import MEASURE_NAMES as MEASURE_NAMES
from .points import (
    MEASURES as MEASURES,
    DealPoints as DealPoints,
    Fit as Fit,
    HandPoints as HandPoints,
    PartnershipPoints as PartnershipPoints,
    Targets as Targets,
    Zone as Zone,
)
