"""The deal screen: one board at a time, its play, and questions about it."""
