"""One club: its records, its people, its cases and the reports on them. Start at `Club`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
