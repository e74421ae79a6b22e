from .log import LogEntry as LogEntry
from .outbox import LOOK_AGAIN_AFTER as LOOK_AGAIN_AFTER, Post as Post, Receipt as Receipt
from .problems import Problem as Problem, Reveal as Reveal
from .saved_boards import Bookmark as Bookmark, SavedBoards as SavedBoards
from .schedule import (
    Period as Period,
    Schedule as Schedule,
    read_day as read_day,
    read_time as read_time,
    read_zone as read_zone,
    zones as zones,
)
from .server import KEPT_FOR as KEPT_FOR, Server as Server
from .setup import Kind as Kind, Setup as Setup
