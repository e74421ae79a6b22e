"""Players who bid and play by rules of thumb."""
