"""Nobody has to press "accept": acting again takes a hero's defaults, and ending a round or more takes everyone's."""

from events.chronicle.attacks import Attack, Defend
from events.chronicle.fights import EndFight, EndRound, EndScene
from events.chronicle.growth import SpendUpgrade
from events.chronicle.health import Breather, Die, Rest
from events.chronicle.items import EquipItem, UseItem
from events.chronicle.magic import Cast, DeferPrice, PayPrice
from events.chronicle.rolls import AcceptRoll, OfferHelp, Roll
from events.chronicle.talents import UseTalent
from events.chronicle.turns import EndTurn, MoveHero, QuickAct
from events.chronicle.words import RollKind
from events.common import EndSession
from events.messages import Command
from events.refusals import Broken
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.finding import hero_named

ENDINGS = (EndRound, EndFight, EndScene, EndSession)
DEEDS = (
    Roll,
    Attack,
    Cast,
    Defend,
    OfferHelp,
    MoveHero,
    QuickAct,
    EndTurn,
    UseItem,
    EquipItem,
    UseTalent,
    Breather,
    Rest,
    SpendUpgrade,
    Die,
)


def moving_on(table: ChronicleTable, command: Command) -> Command | None:
    if not (table.rolls or table.prices):
        return None
    if isinstance(command, PayPrice | DeferPrice):
        pending = table.rolls.get(command.roll)
        return AcceptRoll(command.roll) if pending and pending.kind is RollKind.CAST else None
    if isinstance(command, ENDINGS):
        hero = None
    elif not isinstance(command, DEEDS) or (hero := _actor(table, command.character)) is None:
        return None
    for roll in table.rolls.values():
        if hero in (None, roll.character):
            return AcceptRoll(roll.roll)
    # A Defend is forced on the hero, and should not force their choice about a Price.
    for price in () if isinstance(command, Defend) else table.prices.values():
        if hero in (None, price.character):
            return PayPrice(price.roll)
    return None


def _actor(table: ChronicleTable, asked: str | None) -> str | None:
    if asked is None:
        return table.fight.turn if table.fight else None
    try:
        return hero_named(table, asked).id
    except Broken:
        return None
