"""A solver process: one JSON request a line on stdin, one JSON reply a line on stdout."""

import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from endplay import _dds
from endplay.dds import calc_dd_table, par
from endplay.dds.ddtable import DDTable
from endplay.types import Deal, Denom, Player, Vul

from assistant.solver.cards import card_values, play_values

_VULNERABILITIES = {"None": Vul.none, "NS": Vul.ns, "EW": Vul.ew, "All": Vul.both}


def table(deal: str, dealer: int, vulnerability: str) -> dict[str, Any]:
    """The table and its par. endplay numbers seats and strains as we do."""
    solved = calc_dd_table(Deal(deal))
    tricks = [solved[Denom(strain), Player(seat)] for strain in range(5) for seat in range(4)]
    return {"tricks": tricks, **par_of(tricks, dealer, vulnerability)}


def par_of(tricks: list[int], dealer: int, vulnerability: str) -> dict[str, Any]:
    results = _dds.ddTableResults()
    for strain in range(5):
        results.resTable[strain][:] = tricks[4 * strain : 4 * strain + 4]
    found = par(DDTable(results), _VULNERABILITIES[vulnerability], Player(dealer))
    # endplay reuses one object for both declarers, so copy the fields while iterating.
    contracts = [(each.level, each.denom, each.declarer) for each in found if each.level]
    return {"par_ns": found.score, "contracts": contracts}


_JOBS: dict[str, Callable[..., object]] = {
    "table": table,
    "par": par_of,
    "cards": card_values,
    "play": play_values,
}


def _listen(requests: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    # The engine is gone, perhaps killed. Do not outlive it, even in the middle of a deal.
    os._exit(0)


def _reply(message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the engine's to handle
    _dds.SetMaxThreads(1)
    if sys.platform != "win32":
        os.nice(5)  # a key press goes first
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _reply("ready")
    while True:
        kind, *arguments = json.loads(requests.get())
        _reply(_JOBS[kind](*arguments))


if __name__ == "__main__":
    serve()
