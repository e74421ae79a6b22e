"""Screening for collusion: boards in, scores and explanations out. It knows no club."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
