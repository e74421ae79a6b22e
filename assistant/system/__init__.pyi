from .files import (
    data_folder as data_folder,
    discard_drafts as discard_drafts,
    draft as draft,
    write_private as write_private,
)
from .processes import kill_all as kill_all
from .threads import (
    BRIEFLY as BRIEFLY,
    SELDOM as SELDOM,
    collect_seldom as collect_seldom,
    responsive as responsive,
)
