"""Reading the acts that a ruling is about."""

from itertools import groupby

from events.act import Act
from projections.analytics.subjects import Target, targets_of
from service.analytics.turns import let_play_go_on
from service.engine.history import PAGE
from service.rules.ruleset import AnyRuleset
from service.store.log import GameLog


async def read_targets(ruleset: AnyRuleset, log: GameLog, act: Act) -> list[Target]:
    """Empty for an act that is no ruling, or if the game has just been erased."""
    targets = []
    for _, page in groupby(targets_of(act), lambda number: number // PAGE):
        numbers = set(page)
        for entry in await log.entries(min(numbers) - 1, max(numbers)):
            if entry.act.number in numbers:
                targets.append(Target(entry.act, ruleset.codec.read_act(entry.link.open)))
                await let_play_go_on(entry.act.number)
    return targets
