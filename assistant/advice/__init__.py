"""What can be worked out about a deal: tricks, leads, contracts, odds and a review of the play."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
