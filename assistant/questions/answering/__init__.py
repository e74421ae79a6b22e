"""One async generator for each kind of query. It yields answers, each better than the last.

They are listed by name, so that a command loads only the one that it needs.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.questions.answer import Answer
    from assistant.questions.context import Context

ABOUT_THE_CARDS = {
    "Tricks": "bidding.tricks:tricks",
    "Difference": "bidding.differences:difference",
    "WhatIsPar": "bidding.tricks:par",
    "CanMake": "bidding.contracts:can_make",
    "CanMakeGame": "bidding.contracts:can_make_game",
    "HowOften": "bidding.chances:how_often",
    "BestContract": "bidding.chances:best_contract",
    "NextCall": "bidding.advice:next_call",
    "WhatToBid": "bidding.advice:what_to_bid",
    "ReviewAuction": "bidding.calls:review",
    "BidItOut": "bidding.robots:bid_it_out",
    "Infer": "bidding.inference:infer",
    "SampleLayouts": "bidding.inference:sample",
    "Leads": "play.leads:every_lead",
    "IfLed": "play.leads:if_led",
    "WhatToLead": "play.lead_advice:advice",
    "WhatToPlay": "play.cards:advice",
    "PlanThePlay": "play.plans:plan",
    "BestLine": "play.plans:best_line",
    "IfPlayed": "play.what_ifs:if_played",
    "Finesse": "play.finesses:finesse",
    "CardValues": "play.review:card_values",
    "WhatWentWrong": "play.review:review",
    "CheckClaim": "play.review:check_claim",
    "SuitOnBoard": "play.suits:on_board",
}
"""Their answers carry the warnings of a record that is in doubt."""

ANSWERERS = ABOUT_THE_CARDS | {
    "WhatItMeans": "bidding.meanings:meanings",
    "WhatItWouldMean": "bidding.meanings:meaning_in_general",
    "Sacrifice": "bidding.sacrifices:sacrifice",
    "SacrificeInGeneral": "bidding.sacrifices:sacrifice_in_general",
    "TotalTricks": "bidding.tricks:total_tricks",
    "LeadFrom": "play.lead_rules:lead_from",
    "RuleOfEleven": "play.lead_rules:rule_of_eleven",
    "SuitCombination": "play.suits:combination",
    "Score": "reckoning.scoring:score",
    "Undertricks": "reckoning.scoring:undertricks",
    "Swing": "reckoning.swings:swing",
    "WaysToScore": "reckoning.scoring:ways_to_score",
    "Imps": "reckoning.scales:imps_for",
    "ImpScale": "reckoning.scales:imp_scale",
    "VictoryPoints": "reckoning.scales:victory_points",
    "MarginFor": "reckoning.scales:margin_for",
    "Matchpoints": "reckoning.scales:matchpoints",
    "NeededOdds": "reckoning.scales:needed_odds",
    "Odds": "reckoning.odds:breaks",
    "HonourOdds": "reckoning.odds:honour_odds",
    "HonourPlace": "reckoning.odds:honour_place",
    "HonoursApart": "reckoning.odds:honours_apart",
    "RestrictedChoice": "reckoning.odds:restricted_choice",
    "CombinedOdds": "reckoning.combined:combined_odds",
    "HandOdds": "reckoning.hand_odds:hand_odds",
    "PartnerOdds": "reckoning.hand_odds:partner_odds",
    "FitOdds": "reckoning.hand_odds:fit_odds",
    "Show": "record.board:show",
    "TableResult": "record.board:table_result",
    "Conditions": "record.board:conditions",
    "Players": "record.board:players",
    "Written": "record.board:written",
    "WhoHolds": "record.cards:who_holds",
    "Holding": "record.cards:holding",
    "WhoHasLength": "record.cards:who_has_length",
    "Split": "record.cards:split",
    "Fits": "record.cards:fits",
    "CallsMade": "record.calls:calls_made",
    "OpeningLead": "record.tricks:opening_lead",
    "CardsPlayed": "record.tricks:cards_played",
    "TricksSoFar": "record.tricks:tricks_so_far",
    "Points": "record.measures:points",
    "HandMeasures": "record.measures:hand_measures",
    "Rankings": "record.events:rankings",
    "OtherTables": "record.events:traveller",
    "MatchScore": "record.events:match",
    "AgainstPar": "record.events:against_par",
    "BoardsOf": "record.events:player_boards",
    "Help": "talk:list_questions",
    "Say": "talk:say",
    "Why": "talk:why",
    "LookUp": "reference:look_up",
    "Practice": "practice:practice",
}


def answerer_of(kind: str) -> Callable[[Any, Context], AsyncGenerator[Answer]]:
    """By the name of the query's class. Blocks, the first time."""
    return resolve_name(f"{__name__}.{ANSWERERS[kind]}")  # type: ignore[no-any-return]
