"""What a solver process does. Importing this does not load DDS."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec, module_from_spec
from typing import Any

from assistant.errors import SolverError

_NEEDS_RUNTIME = (
    " On Windows it needs the Microsoft Visual C++ Redistributable: "
    "run `winget install Microsoft.VCRedist.2015+.x64`."
)


def prepare() -> None:
    """Raises `SolverError` if DDS cannot be loaded."""
    try:
        _jobs()
    except (ImportError, OSError, RuntimeError) as error:
        # endplay wraps the system's reason in a page of guesses.
        reason = error.__context__ if isinstance(error.__context__, OSError) else error
        advice = _NEEDS_RUNTIME if sys.platform == "win32" else ""
        why = " ".join(str(reason).split())
        raise SolverError(f"The solver could not be loaded ({why}).{advice}") from None


def answer(request: str) -> Any:
    """The request is JSON: the name of a job, and then its arguments."""
    kind, *arguments = json.loads(request)
    return _jobs()[kind](*arguments)


@cache
def _jobs() -> dict[str, Callable[..., object]]:
    # endplay's `__init__` only gathers its parts, and one of them loads matplotlib, which takes
    # ten times as long as the solver. So this process gets the package without running it.
    if not (spec := find_spec("endplay")):
        raise ImportError("endplay is not installed")
    sys.modules["endplay"] = module_from_spec(spec)
    from assistant.solver import dds

    dds.use_threads(1)
    return {"table": dds.table, "par": dds.par, "cards": dds.card_values, "play": dds.play_values}
