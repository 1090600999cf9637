"""Whoever could play a character may enter the dice with which it opposes a command."""

from collections.abc import Sequence

from events.refusals import Forbidden, Refusal
from projections.prose import counted
from projections.table import Table
from service.rules.asking import Asker
from service.rules.dice import Dice


def admit_opposing_dice(
    table: Table, given: Sequence[int] | None, asker: Asker, *, name: str, owner: str | None, needed: int
) -> None:
    if given is None:
        return
    if not table.settings.entered_dice:
        raise Refusal("entered_dice_off", "This game rolls on the server. The GM can turn on `entered_dice`.")
    # In a ruling the faces stay, whatever has become of the pool.
    if asker.vouched:
        return
    if not (asker.is_gm or asker.member == owner):
        detail = f"{name}'s dice are not yours to enter. Leave out `opposing_dice`, or have the GM play this."
        raise Forbidden("not_your_character", detail)
    if len(given) != needed:
        detail = f"{name} rolls {counted(needed, 'die', 'dice')}, not {len(given)}."
        raise Refusal("wrong_dice_count", detail, needed=needed, field="opposing_dice")


def fitted_to_pool(dice: Dice, label: str, entered: Sequence[int], count: int) -> tuple[int, ...]:
    """A ruling may have made the pool smaller or larger since the faces were entered."""
    return (*entered[:count], *dice.roll(f"{label}.more", count - len(entered)))
