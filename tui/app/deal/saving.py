"""Saving the open boards to a file."""

from __future__ import annotations

import asyncio
from pathlib import Path

from assistant import Engine, KibitzError, Skipped, formats
from assistant.bridge import Board
from assistant.display import count
from assistant.system import draft
from tui.app.dialogs.form import Form, file_form
from tui.app.open_file import OpenFile
from tui.endings import ending_of


def form(engine: Engine, file: OpenFile, current: Board) -> Form:
    boards = file.boards

    async def save(path: Path) -> str:
        ending = ending_of(path)
        if file.truncated and ending != "png":
            raise KibitzError(
                f"Only the first {count(len(boards), 'board')} are open."
                " To write them all, use kibitz convert."
            )
        if ending == "png":
            await asyncio.to_thread(_write, path, await engine.picture(current))
            return f"Saved this board in {path}."
        pieces = await asyncio.to_thread(list, formats.converted(boards, ending))
        text = "".join(piece for piece in pieces if isinstance(piece, str))
        await asyncio.to_thread(_write, path, text.encode())
        losses = [piece.reason for piece in pieces if not isinstance(piece, str)]
        if any(isinstance(remark, Skipped) for remark in file.remarks):
            losses.append("It lacks what was skipped in the open file, which the menu lists.")
        return " ".join([f"Saved {count(len(boards), 'board')} in {path}.", *losses])

    about = "End the name in .pbn, .lin, .csv or .jsonl for every board, or .png for this one."
    return file_form(
        "Save", about, "boards.pbn", endings=("png", *formats.WRITERS), verb="Save", do=save
    )


def _write(path: Path, content: bytes) -> None:
    with draft(path) as partial:
        partial.write_bytes(content)
