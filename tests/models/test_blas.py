from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import OpenBLASController, threadpool_info, threadpool_limits

from assistant import Engine
from assistant.collusion.screen import Screen
from models import blas, choices, paper
from models.human import hands
from models.tricks import net
from tests import seasons


def threads():
    return max(each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas")


@pytest.fixture(autouse=True)
def host_with_three_threads():
    with threadpool_limits(3, "blas"):
        OpenBLASController.clear_controlling_thread()  # as if 3 were the machine's default
        if not threadpool_info() or threads() != 3:
            pytest.skip("this NumPy's threads cannot be set")
        yield


def test_the_hosts_setting_comes_back_when_the_last_net_ends_in_any_thread():
    first, second = blas.one_thread(), blas.one_thread()
    with ThreadPoolExecutor(1) as other:
        first.__enter__()
        other.submit(second.__enter__).result()
        first.__exit__(None, None, None)
        assert threads() == 1
        other.submit(second.__exit__, None, None, None).result()
        assert threads() == 3


async def test_every_net_runs_on_one_thread(monkeypatch):
    seen = {}

    def watch(home, name):
        function = getattr(home, name)

        def watched(*arguments):
            seen.setdefault(name, set()).add(blas._blas().info()[0]["num_threads"])
            return function(*arguments)

        monkeypatch.setattr(home, name, watched)

    layers = {net: "_normalise", paper: "at_least", hands: "think", choices: "forward"}
    for home, name in layers.items():
        watch(home, name)
    board = seasons.played(1)
    async with Engine() as engine:
        await engine.predict(board)
        await engine.predict(board, model="paper")
        await engine.conversation([board], seconds=0, layouts=10).ask("what should I lead")
        Screen.load().score([board])
        assert threads() == 3
    assert seen == {name: {1} for name in layers.values()}
