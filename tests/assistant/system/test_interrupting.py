import asyncio
import threading

from assistant import Engine


async def test_cancelling_a_read_stops_a_reader_that_yields_nothing(monkeypatch):
    began, ended, given_up = threading.Event(), threading.Event(), threading.Event()

    def spin():  # in a frame of its own, so that the interruption always reaches `finally`
        while not given_up.is_set():
            pass

    def endless(_sources):
        try:
            began.set()
            spin()
            yield
        finally:
            ended.set()

    with monkeypatch.context() as patch:
        patch.setattr("assistant.formats.read", endless)
        reading = asyncio.create_task(Engine().read("anything"))
        await asyncio.to_thread(began.wait)
    reading.cancel()
    stopped = await asyncio.to_thread(ended.wait, 60)
    given_up.set()
    assert stopped
    assert len((await Engine().read("AKJ643.92.75.KQ3")).boards) == 1
