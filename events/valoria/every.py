"""Every event of the ruleset."""

from events.valoria.characters import CharacterEvent
from events.valoria.effects import EffectEvent
from events.valoria.fights import FightEvent
from events.valoria.hands import HandEvent
from events.valoria.items import ItemEvent
from events.valoria.rolls import RollEvent
from events.valoria.social import SocialEvent
from events.valoria.spells import SpellEvent
from events.valoria.wounds import WoundEvent

SheetEvent = CharacterEvent | WoundEvent | EffectEvent | ItemEvent
ValoriaEvent = SheetEvent | RollEvent | HandEvent | SpellEvent | FightEvent | SocialEvent
