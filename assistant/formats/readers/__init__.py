"""One reader a file. Each has `recognises(head)` and `read(document)`."""
