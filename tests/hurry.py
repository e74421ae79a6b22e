"""A deep look from fewer layouts, for tests that do not depend on its figures."""

import pytest

from assistant.collusion.deep_look import viewpoint


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(viewpoint, "HONEST_LAYOUTS", 64)
    monkeypatch.setattr(viewpoint, "LAYOUTS_A_PARTNER", 24)
    monkeypatch.setattr(viewpoint, "OTHER_PARTNERS", 3)
