"""Recent rolls of expressions, for a ruleset whose commands name them."""

from collections.abc import Mapping

from events.dice_rolls import DiceRolled
from events.messages import Record
from events.words import Visibility
from projections.table import Table
from projections.views import Viewer

# Counted in acts and not in rolls, so that what drops out does not show whether a secret act was a roll.
RECENT_ACTS = 200


class KeptRoll(Record, frozen=True):
    """`at` is its place in the log, which for an inserted roll comes before the number that it goes by."""

    at: int
    character: str | None
    expression: str | None
    label: str | None
    total: int


def rolls_after(table: Table, rolls: Mapping[int, KeptRoll], event: DiceRolled) -> dict[int, KeptRoll]:
    """For `keep_roll`: the recent rolls with this one, oldest first."""
    kept = KeptRoll(table.at + 1, event.character, event.expression, event.label, event.total)
    return {number: roll for number, roll in rolls.items() if _is_recent(table, roll)} | {event.roll: kept}


def rolls_seen(table: Table, rolls: Mapping[int, KeptRoll], viewer: Viewer) -> dict[int, KeptRoll]:
    """The recent rolls whose totals this viewer has been shown."""

    def shown(number: int) -> bool:
        secret = table.secrets.get(number)
        return not secret or viewer.sees_secrets_of(secret.member if secret.visibility is Visibility.PRIVATE else None)

    return {number: roll for number, roll in rolls.items() if _is_recent(table, roll) and shown(number)}


def _is_recent(table: Table, roll: KeptRoll) -> bool:
    return table.at - roll.at < RECENT_ACTS
