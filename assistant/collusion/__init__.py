"""Screening for collusion. docs/collusion.md gives the method and its measured error rates."""
