"""Nobody has to press "accept": acting again takes a hero's defaults, and ending a round or more takes everyone's."""

from collections.abc import Mapping, Sequence

from events.chronicle.attacks import Attack, Defend, EnemyMove, Hit
from events.chronicle.conditions import AddCondition
from events.chronicle.edits import EditSheet
from events.chronicle.enemies import AddEnemy
from events.chronicle.fights import EndFight, EndRound, EndScene, LeaveFight
from events.chronicle.growth import ReachGoalStep, SpendUpgrade
from events.chronicle.health import Breather, Die, Rest, TakeDamage
from events.chronicle.heroes import RemoveCharacter
from events.chronicle.items import EquipItem, UseItem
from events.chronicle.magic import CallDebt, Cast, DeferPrice, PayPrice
from events.chronicle.rolls import AcceptRoll, OfferHelp, Roll, Rolled, Strike
from events.chronicle.talents import UseTalent
from events.chronicle.turns import EndTurn, MoveHero, QuickAct
from events.chronicle.words import RollKind, RollOutcome
from events.common import EndSession, Reveal
from events.messages import Command
from events.refusals import Broken
from projections.chronicle.state import ChronicleTable
from projections.names import N, find_id
from service.rules.characters import coming_on

PAYMENTS = (PayPrice, DeferPrice)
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
    if table.rules_version >= 2 and (overtaken := _overtaken(table, command)):
        return AcceptRoll(overtaken.roll)
    if isinstance(command, PAYMENTS):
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


def _overtaken(table: ChronicleTable, command: Command) -> Rolled | None:
    """A pending roll that would escape what it owes, an enemy's blow or a Price's growth, if the command came first."""
    if isinstance(command, ReachGoalStep):
        caster = _id_of(table.heroes, command.character)
        return next(
            (one for one in table.rolls.values() if one.kind is RollKind.CAST and one.character == caster), None
        )
    for roll in table.rolls.values():
        fell_short = roll.purpose and roll.outcome is not RollOutcome.SUCCESS
        if fell_short and isinstance(roll.purpose, Strike) and roll.purpose.enemy in _enemies_aimed_at(table, command):
            return roll
    return None


def _enemies_aimed_at(table: ChronicleTable, command: Command) -> set[str | None]:
    aimed_at = _aimed_at((coming_on(table, command) if isinstance(command, Reveal) else None) or command)
    return {_id_of(table.enemies, asked) for asked in aimed_at if asked not in table.heroes}


def _aimed_at(command: Command) -> Sequence[str | None]:
    match command:
        case Attack():
            return [command.enemy]
        case EnemyMove():
            return command.targets
        case Cast() | UseTalent():
            return [command.target]
        case CallDebt():
            return [command.payer]
        case AddEnemy(replace=True):
            return [command.id]
        case Hit() | TakeDamage() | EditSheet() | AddCondition() | LeaveFight() | RemoveCharacter():
            return [command.character]
    return []


def _actor(table: ChronicleTable, asked: str | None) -> str | None:
    if asked is None:
        return table.fight.turn if table.fight else None
    return None if asked in table.enemies else _id_of(table.heroes, asked)


def _id_of(sheets: Mapping[str, N], asked: str | None) -> str | None:
    """The command is not resolved yet, and admission will say what is wrong with a name."""
    try:
        return find_id(sheets, asked, "character") if asked else None
    except Broken:
        return None
