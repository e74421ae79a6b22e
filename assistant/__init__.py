"""The Kibitz engine. Its public API is what docs/scripting.md lists; all else may change."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
