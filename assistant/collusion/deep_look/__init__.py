"""The deep look: Yan's inference engine. It explains boards, and never raises a level."""
