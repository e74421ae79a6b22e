"""From text to a typed query."""

from assistant.questions.language import queries

__all__ = ["queries"]
