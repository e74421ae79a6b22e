"""Random deals to order. Every deal that meets the constraints is equally likely."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
