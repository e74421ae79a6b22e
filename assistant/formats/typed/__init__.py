"""Text as people type it. `reader` is the way in, and `board_text` joins the other parts."""
