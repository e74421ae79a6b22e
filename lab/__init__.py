"""Data sets, training runs and benchmarks."""
