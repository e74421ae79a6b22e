"""Answers about calls and contracts."""
