"""The `kibitz` and `kibitz-lab` command lines."""
