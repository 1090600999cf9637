"""A game keeps the version of the rules that it began with, until its GM upgrades it."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.common import RulesUpgraded, UpgradeRules
from events.messages import Event
from events.refusals import Refusal, Unavailable
from projections.table import Table
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import AnyRuleset, Rule


def unknown_version(ruleset: AnyRuleset, table: Table) -> str:
    return (
        f"This game is played by version {table.rules_version} of the rules of {ruleset.name},"
        f" and this release knows them up to version {ruleset.version}."
    )


def require_known_rules(ruleset: AnyRuleset, table: Table) -> None:
    if table.rules_version > ruleset.version:
        raise Unavailable("unknown_rules_version", unknown_version(ruleset, table))


def admit_upgrade(ruleset: AnyRuleset, table: Table, command: UpgradeRules) -> UpgradeRules:
    version = command.version or ruleset.version
    if version > ruleset.version:
        raise _refusal(f"The latest version of the rules is {ruleset.version}.")
    if version <= table.rules_version:
        latest = ", the latest" if table.rules_version == ruleset.version else ""
        raise _refusal(f"This game is already played by version {table.rules_version} of the rules{latest}.")
    for bound in ruleset.projection.out_of_bounds(replace(table, rules_version=version)):
        raise _refusal(f"Version {version} of the rules does not allow this: {bound}. Change that first.")
    return UpgradeRules(version)


def upgrade_rules(table: Table, command: UpgradeRules, context: Context[Table]) -> Iterator[Event]:
    assert command.version is not None
    yield RulesUpgraded(command.version)


def _refusal(detail: str) -> Refusal:
    return Refusal("cannot_upgrade", detail)


# Its admission needs the ruleset, so `deciding.admit` calls `admit_upgrade` itself.
RULES = (Rule(UpgradeRules, as_given, upgrade_rules, gm_only=True),)
