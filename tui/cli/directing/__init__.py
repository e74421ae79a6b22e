"""The commands for directors."""
