"""The Elman net that predicts double-dummy tricks and values opening leads."""
