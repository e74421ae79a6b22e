"""Trainers. Inference never imports them."""
