"""Child processes, threads and safe file writes. Nothing here knows of bridge."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
