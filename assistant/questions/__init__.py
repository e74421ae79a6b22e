"""The one question language of every front end: text, to a typed query, to an answer."""
