from .base import (
    Led as Led,
    NamedSuit as NamedSuit,
    OnBoard as OnBoard,
    Query as Query,
    Role as Role,
    Who as Who,
)
from .bidding import (
    BidItOut as BidItOut,
    Infer as Infer,
    NextCall as NextCall,
    ReviewAuction as ReviewAuction,
    SampleLayouts as SampleLayouts,
    WhatItMeans as WhatItMeans,
    WhatItWouldMean as WhatItWouldMean,
    WhatToBid as WhatToBid,
)
from .contracts import (
    BestContract as BestContract,
    CanMake as CanMake,
    CanMakeGame as CanMakeGame,
    Difference as Difference,
    HowOften as HowOften,
    Sacrifice as Sacrifice,
    SacrificeInGeneral as SacrificeInGeneral,
    TotalTricks as TotalTricks,
    Tricks as Tricks,
    WhatIsPar as WhatIsPar,
)
from .events import (
    AgainstPar as AgainstPar,
    BoardsOf as BoardsOf,
    MatchScore as MatchScore,
    OtherTables as OtherTables,
    Rankings as Rankings,
)
from .general import (
    HandMeasures as HandMeasures,
    Help as Help,
    LookUp as LookUp,
    Points as Points,
    Practice as Practice,
)
from .leads import (
    IfLed as IfLed,
    LeadFrom as LeadFrom,
    Leads as Leads,
    RuleOfEleven as RuleOfEleven,
    WhatToLead as WhatToLead,
)
from .odds import (
    Chance as Chance,
    CombinedOdds as CombinedOdds,
    FitOdds as FitOdds,
    HandOdds as HandOdds,
    HonourOdds as HonourOdds,
    HonourPlace as HonourPlace,
    HonoursApart as HonoursApart,
    NeededOdds as NeededOdds,
    Odds as Odds,
    PartnerOdds as PartnerOdds,
    RestrictedChoice as RestrictedChoice,
)
from .play import (
    Aim as Aim,
    BestLine as BestLine,
    CardValues as CardValues,
    CheckClaim as CheckClaim,
    Finesse as Finesse,
    IfPlayed as IfPlayed,
    PlanThePlay as PlanThePlay,
    SuitCombination as SuitCombination,
    SuitOnBoard as SuitOnBoard,
    WhatToPlay as WhatToPlay,
    WhatWentWrong as WhatWentWrong,
)
from .record import (
    CallsMade as CallsMade,
    CardsPlayed as CardsPlayed,
    Conditions as Conditions,
    Fits as Fits,
    Holding as Holding,
    OpeningLead as OpeningLead,
    Players as Players,
    Show as Show,
    Split as Split,
    TableResult as TableResult,
    TricksSoFar as TricksSoFar,
    WhoHasLength as WhoHasLength,
    WhoHolds as WhoHolds,
    Written as Written,
)
from .scoring import (
    Imps as Imps,
    ImpScale as ImpScale,
    MarginFor as MarginFor,
    Matchpoints as Matchpoints,
    Score as Score,
    Swing as Swing,
    Undertricks as Undertricks,
    VictoryPoints as VictoryPoints,
    WaysToScore as WaysToScore,
)
from .talk import Say as Say, Why as Why
