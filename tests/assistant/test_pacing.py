import asyncio
import time

from assistant.pacing import Pace


def work(count):
    for number in range(count):
        time.sleep(0.003)
        yield number


def test_work_goes_on_though_the_loop_never_answers():
    loop = asyncio.new_event_loop()
    assert list(Pace(loop)(work(5))) == [0, 1, 2, 3, 4]
    loop.close()
    assert list(Pace(loop)(work(2))) == [0, 1]
