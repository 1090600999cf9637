"""A reaction is chosen for an Action that is winning or losing. If a ruling reverses that, it no longer applies."""

from collections.abc import Sequence
from typing import Literal

from events.chronicles_rpg.actions import Action, DiceChanged, Side
from events.chronicles_rpg.words import Result
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.verdicts import nearest_face, roller_of, swapped
from projections.chronicles_rpg.state import RpgTable
from projections.prose import spaced


def standing(table: RpgTable, winning: bool) -> Result | None:
    """The value for a resolved command's `stood`: how the Action stands now. Version 1 does not record it."""
    if table.rules_version < 2:
        return None
    return Result.SUCCESS if winning else Result.FAILURE


def turned(stood: Result | None, winning: bool) -> bool:
    return stood is not None and (stood is Result.SUCCESS) != winning


def require_unturned(stood: Result | None, winning: bool) -> None:
    if turned(stood, winning):
        raise not_needed()


def same_way(faces: Sequence[int], named: int, meant: int, new: int) -> bool:
    """Whether swapping in `new` still raises (or lowers) a face, as swapping `meant` for `named` did in play."""
    old = nearest_face(faces, named)
    return (new > old, new < old) == (meant > named, meant < named)


def not_needed() -> Moot:
    return Moot("not_needed", "The Action no longer stands as it did when this was chosen.")


def side_with_dice(action: Action, character: str | None) -> Side:
    side = roller_of(action) if character is None else action.side_of(character)
    if side is None or not side.faces:
        raise Moot("no_such_dice", f"Act {action.roll} has no such dice to change.")
    return side


def require_face(side: Side, face: int) -> None:
    if face not in (side.faces or ()):
        raise Refusal("no_such_face", f"Those dice show {spaced(side.faces or ())}; there is no {face}.")


def die_replaced(
    action: Action, character: str | None, old: int, new: int, cause: Literal["fate", "plot"]
) -> DiceChanged:
    side = side_with_dice(action, character)
    if not same_way(side.faces or (), old, new, new):
        raise not_needed()
    return DiceChanged(action.roll, side.character, swapped(side.faces or (), old, new), cause)
