import pytest

from assistant import Engine


@pytest.fixture
def club(tmp_path):
    return Engine().club(tmp_path / "club.db")
