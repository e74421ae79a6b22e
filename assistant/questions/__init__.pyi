from .answer import THINKING_SECONDS as THINKING_SECONDS, Answer as Answer, Table as Table
from .conversation import Conversation as Conversation
from .language import queries as queries
from .language.completion import (
    completions as completions,
    matching as matching,
    names_a_player as names_a_player,
)
from .language.grammar import LONGEST_QUESTION as LONGEST_QUESTION, parse as parse
from .study import Study as Study
