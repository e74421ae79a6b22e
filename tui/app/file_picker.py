"""A dialog that picks a file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import DirectoryTree


class _VisibleFiles(DirectoryTree):
    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return [path for path in paths if not path.name.startswith(".") and path.name.isprintable()]


class FilePicker(ModalScreen[Path | None]):
    AUTO_FOCUS = "DirectoryTree"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Cancel"),
        Binding("backspace", "go_up", "Folder above"),
    ]

    def compose(self) -> ComposeResult:
        tree = _VisibleFiles(Path.cwd())
        tree.border_title = "Open a file"
        tree.border_subtitle = "Enter opens · Backspace goes up · Esc cancels"
        yield tree

    def action_go_up(self) -> None:
        tree = self.query_one(DirectoryTree)
        tree.path = Path(tree.path).parent

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self.dismiss(event.path)
