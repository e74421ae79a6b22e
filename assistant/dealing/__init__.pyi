from .constraints import Constraints as Constraints
from .parsing import parse_constraints as parse_constraints
from .sampling import practice_deals as practice_deals, sample_layouts as sample_layouts
from .themes import THEMES as THEMES
