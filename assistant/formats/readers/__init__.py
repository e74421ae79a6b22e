"""One format each: a `SIGN` that shows near the top of its files, and `read(document)`."""
