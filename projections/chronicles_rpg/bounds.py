"""What no play and no ruling may leave in a state."""

from collections.abc import Iterator

from events.chronicles_rpg.words import MOST_DICE
from projections.chronicles_rpg.mechanics.groups import most_harm
from projections.chronicles_rpg.mechanics.verdicts import awaited
from projections.chronicles_rpg.state import RpgTable


def out_of_bounds(table: RpgTable) -> Iterator[str]:
    for sheet in table.sheets.values():
        if min(sheet.lag, sheet.friction, sheet.criticals, sheet.glimpses) < 0:
            yield f"{sheet.name} has a count below 0"
        if sheet.is_pc != (sheet.owner is not None):
            yield f"{sheet.name} is in a Legend if and only if a Player Character"
        for group in sheet.groups.values():
            if max(group.dice, group.extraordinary) > MOST_DICE or not 0 <= group.harm <= most_harm(group):
                yield f"{sheet.name}'s {group.name} has impossible dice or Harm"
            if group.extraordinary and group.dice < MOST_DICE:
                yield f"{sheet.name}'s {group.name} has Extraordinary dice before its Ordinary group is full"
    for purse in (table.surge, *(legend.purse for legend in table.legends.values())):
        if any(amount <= 0 for amount in (*purse.spent.values(), *purse.stolen.values())):
            yield "a purse holds an amount that is not above 0"
    for action in table.actions.values():
        named = [*(side.character for side in action.sides), *(action.waiting or ())]
        if any(character not in table.sheets for character in named):
            yield f"the Action of act {action.roll} names someone who is gone"
        if any(len(side.faces or ()) > MOST_DICE for side in action.sides):
            yield f"the Action of act {action.roll} has a side with too many dice"
        if not (action.waiting or action.offer or awaited(action) or table.interrupted(action.roll)):
            yield f"the Action of act {action.roll} is pending, but waits for nobody"
    if table.combat and not set(table.combat.turn) <= set(table.combat.order) <= set(table.sheets):
        yield "the turn order names someone who is not in it"
