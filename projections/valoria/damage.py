"""What armour stops of a blow, for the rules and for the prompt that foretells a spell."""

from events.valoria.content import Armour
from events.valoria.effects import EffectKind
from events.valoria.sheets import Sheet


def blocked_by(sheet: Sheet, damage: int) -> int:
    worn = max((held.item.rating for held in sheet.items.values() if isinstance(held.item, Armour)), default=0)
    return min(damage, worn + sum(effect.amount for effect in sheet.effects if effect.kind is EffectKind.WARD))
