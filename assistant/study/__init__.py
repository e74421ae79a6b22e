"""Studying boards by hand: what a front end needs beyond questions and their answers.

Importing this loads no NumPy, so that a first board can be drawn before the nets are ready.
"""

from assistant.study.facade import Study
from assistant.study.playthrough import Playthrough

__all__ = ["Playthrough", "Study"]
