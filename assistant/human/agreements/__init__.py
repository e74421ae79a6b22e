"""What each system fixes by agreement, where clubs are taught one thing and experts do another.

The agreements themselves are the text files of `tables/`, whose README gives the notation.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
