"""The double-dummy solver: DDS, through endplay, in worker processes that can be killed.

DDS is not thread-safe and cannot be interrupted, so the pool never loads it; only the workers do.
"""

from assistant.solver.pool import SOLVER_SECONDS, Solution, SolverPool

__all__ = ["SOLVER_SECONDS", "Solution", "SolverPool"]
