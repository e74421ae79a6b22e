from .files import (
    data_folder as data_folder,
    discard_drafts as discard_drafts,
    draft as draft,
    write_private as write_private,
)
from .processes import kill_all as kill_all
from .threads import (
    tune_for_command as tune_for_command,
    tuned_for_app as tuned_for_app,
    tuned_for_bot as tuned_for_bot,
)
