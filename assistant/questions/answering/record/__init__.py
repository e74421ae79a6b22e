"""Answers that are read off the records."""
