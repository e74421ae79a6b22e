"""From text to a typed query."""
