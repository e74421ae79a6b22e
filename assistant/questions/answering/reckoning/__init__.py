"""Answers that are arithmetic: odds and scores."""
