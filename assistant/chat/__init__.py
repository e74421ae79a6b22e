"""What a club's Discord server remembers, in the club's own file. Nothing here knows of Discord."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
