"""What hands must be like, in players' words: "north 15-17 balanced, south 5+ spades"."""

from assistant.dealing.constraints.conditions import Constraints, Holders
from assistant.dealing.constraints.parsing import parse_constraints

__all__ = ["Constraints", "Holders", "parse_constraints"]
