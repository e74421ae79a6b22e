"""`kibitz-lab`: data sets, training runs and benchmarks. Each command is beside its code."""
