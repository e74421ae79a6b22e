"""A package's `__init__` runs whenever any part of it is imported, so it must load little."""

from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(homes: Mapping[str, tuple[str, ...]]) -> Callable[[str], object]:
    """A module's `__getattr__`, which fetches each of these names from the module that has it."""

    def fetch(name: str) -> object:
        for module, names in homes.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(name)

    return fetch
