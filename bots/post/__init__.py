"""What the bot sends unasked: digests and daily lead problems."""
