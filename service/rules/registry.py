"""The one place that knows which rulesets there are."""

from functools import cache
from importlib import import_module

from events.reading import nearest
from events.refusals import NotFound
from service.rules.ruleset import AnyRuleset

RULESET_IDS = ("chronicle", "valoria", "chronicles_rpg")


@cache
def ruleset_named(id_: str) -> AnyRuleset:
    """A ruleset is loaded when it is first needed, from `service.rules.<id>.ruleset`."""
    if id_ not in RULESET_IDS:
        closest = nearest(id_, RULESET_IDS)
        hint = f"Did you mean `{closest}`?" if closest else f"Known: {', '.join(RULESET_IDS)}."
        raise NotFound("unknown_ruleset", f"There is no ruleset {id_[:200]!r}. {hint}")
    ruleset: AnyRuleset = import_module(f"service.rules.{id_}.ruleset").RULESET
    return ruleset


def all_rulesets() -> list[AnyRuleset]:
    return [ruleset_named(id_) for id_ in RULESET_IDS]
