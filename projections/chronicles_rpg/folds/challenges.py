"""Folds for Requirements and Narrative Integrations."""

from events.chronicles_rpg.challenges import ChallengeEvent
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: ChallengeEvent) -> RpgTable:
    return table
