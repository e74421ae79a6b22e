"""What can be worked out about deals: tricks, inferences, advice, reviews and event results."""
