"""Answers about leads and the play."""
