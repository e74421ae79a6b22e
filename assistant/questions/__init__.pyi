from .answer import (
    THINKING_SECONDS as THINKING_SECONDS,
    Answer as Answer,
    Dealt as Dealt,
    Table as Table,
)
from .answering.handouts import handout as handout
from .answering.practice import DealtToShow as DealtToShow
from .conversation import Conversation as Conversation
from .language.memory import Memory as Memory
from .language.spelling import LONGEST_QUESTION as LONGEST_QUESTION
from .prompts import (
    Question as Question,
    completions as completions,
    matching as matching,
    read_score as read_score,
)
from .queries import (
    AgainstPar as AgainstPar,
    BestContract as BestContract,
    BoardsOf as BoardsOf,
    Help as Help,
    MatchScore as MatchScore,
    NextCall as NextCall,
    Odds as Odds,
    OtherTables as OtherTables,
    PlanThePlay as PlanThePlay,
    Points as Points,
    Practice as Practice,
    Query as Query,
    Rankings as Rankings,
    ReviewAuction as ReviewAuction,
    Show as Show,
    SuitCombination as SuitCombination,
    WhatToBid as WhatToBid,
    WhatToLead as WhatToLead,
    WhatToPlay as WhatToPlay,
    WhatWentWrong as WhatWentWrong,
)
from .request import Request as Request
from .typed_boards import auction_meant as auction_meant, on_lead as on_lead, on_turn as on_turn
