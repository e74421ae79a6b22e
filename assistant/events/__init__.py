"""A whole event from its boards. Start with `Event.of(boards)`; the rest take the event."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
