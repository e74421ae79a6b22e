"""How people bid and play: what a seat sees, what its calls show, and robots."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
