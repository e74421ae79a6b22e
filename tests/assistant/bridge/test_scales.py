import pytest

from assistant.bridge.contract import imps

LAW_78B = """0-10 20-40 50-80 90-120 130-160 170-210 220-260 270-310 320-360 370-420 430-490
500-590 600-740 750-890 900-1090 1100-1290 1300-1490 1500-1740 1750-1990 2000-2240 2250-2490
2500-2990 3000-3490 3500-3990 4000-15200"""


@pytest.mark.parametrize("sign", [1, -1])
def test_both_ends_of_every_band_are_worth_what_the_law_says(sign):
    for worth, band in enumerate(LAW_78B.split()):
        assert [imps(sign * int(end)) for end in band.split("-")] == [sign * worth] * 2
