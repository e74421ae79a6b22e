"""Bridge records in and out. `read` is the one front door, and recognises a format by content."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
