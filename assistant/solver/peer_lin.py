"""endplay's LIN reader, which the reader benchmark compares ours with. Slow to import."""

from endplay.parsers import lin


def count_boards(line: str) -> int:
    """How many boards endplay reads from a line of LIN; 0 where it fails."""
    try:
        return len(lin.loads(line))
    except Exception:  # its errors are of many unrelated classes
        return 0
