"""The engine's results as Discord messages, laid out for a phone."""
