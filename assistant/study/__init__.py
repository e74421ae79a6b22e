"""Studying boards by hand: what a front end needs beyond questions and their answers.

Importing this loads no NumPy, so that a first board can be drawn before the nets are ready.
"""

from assistant.study.aliases import Aliases
from assistant.study.facade import Study
from assistant.study.playthrough import Playthrough, Trick

__all__ = ["Aliases", "Playthrough", "Study", "Trick"]
