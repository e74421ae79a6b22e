"""What the app remembers from one start to the next."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from assistant import KibitzError, UnreadableError
from assistant.formats import check_encoding
from assistant.system import write_private

MOST_QUESTIONS = 100


@dataclass(slots=True)
class Memory:
    file: str = ""
    encoding: str = ""
    """The code page that was given for that file."""
    place: int = 0
    club: str = ""
    dark: bool = True
    four_colours: bool = False
    masked: bool = False
    questions: list[str] = field(default_factory=list)
    """The latest last. None of them names a player."""

    @classmethod
    def load(cls, path: Path) -> Memory:
        """Whatever is missing or damaged takes its default."""
        memory = cls()
        with suppress(OSError, ValueError, AttributeError):
            saved = json.loads(path.read_text(encoding="utf-8"))
            for name, default in asdict(memory).items():
                if type(saved.get(name)) is type(default):
                    setattr(memory, name, saved[name])
        memory.questions = [each for each in memory.questions if isinstance(each, str)]
        try:
            check_encoding(memory.encoding)
        except UnreadableError:
            memory.encoding = ""
        return memory

    def save(self, path: Path) -> None:
        kept = asdict(self) | {"questions": self.questions[-MOST_QUESTIONS:]}
        keep(path, json.dumps(kept, indent=1))


def keep(path: Path, text: str) -> None:
    """Forgetting is better than failing, so a folder that cannot be written is let be."""
    with suppress(OSError, KibitzError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(path, text)
