"""Chronicles of Valoria, as the referee sees it."""

from dataclasses import replace

from events.valoria.content import ValoriaContent
from projections.valoria.projection import PROJECTION, TOPICS
from service.rules.ruleset import Ruleset, declared_refusals, starter_content
from service.rules.valoria import (
    attacks,
    calls,
    characters,
    counterspells,
    edits,
    effects,
    fights,
    hands,
    items,
    rolls,
    social,
    spells,
    wounds,
)
from service.rules.valoria.bot.campaign import moves
from service.rules.valoria.mechanics.pools import ValoriaPreview
from service.rules.valoria.moving_on import moving_on, react, with_aftermath
from service.rules.valoria.offers import offers

RULES = (
    *characters.RULES,
    *edits.RULES,
    *rolls.RULES,
    *calls.RULES,
    *effects.RULES,
    *wounds.RULES,
    *items.RULES,
    *fights.RULES,
    *attacks.RULES,
    *hands.RULES,
    *spells.RULES,
    *counterspells.RULES,
    *social.RULES,
)

RULESET = Ruleset(
    name="Chronicles of Valoria",
    summary="Pools of d6, turn-by-turn fights, and magic played from a secret hand of cards.",
    version=2,
    projection=PROJECTION,
    rules=[replace(rule, decide=with_aftermath(rule.decide)) for rule in RULES],
    events=TOPICS.events,
    refusals=declared_refusals("service.rules.valoria"),
    starter_content=starter_content("service.rules.valoria", ValoriaContent),
    preview_type=ValoriaPreview,
    moving_on=moving_on,
    react=react,
    offers=offers,
    bot=moves,
    sample_name="The Lantern Road",
)
