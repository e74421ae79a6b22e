"""Numbers in words, as far as a hand or a result needs them."""

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
DIGITS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
