"""From a path, an upload or pasted text to decoded lines, within the stated limits."""
