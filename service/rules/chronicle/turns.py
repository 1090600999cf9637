"""One turn a round for each hero, in any order: a move, a roll and a quick act. Acting claims the turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.fights import FightJoined
from events.chronicle.sheets import Hero
from events.chronicle.turns import Acted, EndTurn, MoveHero, QuickAct, TurnEnded, TurnUsed
from events.chronicle.words import Ending, TurnPart
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, Fight
from service.rules.asking import Asker
from service.rules.chronicle.conditions import end_conditions
from service.rules.chronicle.finding import hero_with, own_hero, require_standing
from service.rules.context import Context
from service.rules.ruleset import Rule

PARTS = {TurnPart.MOVE: "move", TurnPart.ROLL: "roll", TurnPart.QUICK: "quick act"}


def open_fight(table: ChronicleTable) -> Fight:
    if table.fight is None:
        raise Moot("no_fight", "No fight is under way.")
    return table.fight


def require_ready(table: ChronicleTable, hero: Hero, asker: Asker) -> None:
    require_standing(hero)
    if threats := table.threats_to(hero.id):
        asker.wait_for_prompt(f"{hero.name} must first Defend against {threats[0].damage} damage.")


def require_turn(table: ChronicleTable, hero: Hero, part: TurnPart) -> None:
    if (fight := table.fight) is None:
        return
    # A hero who has left the fight keeps their record for the round, so that coming back gives no second turn.
    turn = fight.turn_of(hero.id)
    if part in turn.used:
        raise Refusal("turn_used", f"{hero.name} has already used this round's {PARTS[part]}.")
    if turn.done or (fight.enemy_phase and hero.id in fight.heroes):
        raise Refusal("turn_over", f"{hero.name}'s turn is over for this round.")


def acting_hero(table: ChronicleTable, asked: str, asker: Asker, part: TurnPart | None) -> Hero:
    """A hero of the asker's who is free to act, and in a fight has this part of their turn left."""
    hero = own_hero(table, asked, asker)
    require_ready(table, hero, asker)
    if part:
        require_turn(table, hero, part)
    return hero


def engage(
    context: Context[ChronicleTable], id_: str, target: str | None, *, striking: bool = False
) -> Iterator[Event]:
    """Whoever acts on a fight is in it, and so is an enemy they strike. Outside it, no turn would hold them back."""
    if (fight := context.now.fight) is None:
        return
    enemy = context.now.enemies.get(target or "") if striking else None
    if id_ not in fight.heroes and (enemy or target in (*fight.heroes, *fight.enemies)):
        yield FightJoined(id_)
    if enemy and enemy.id not in fight.enemies and not enemy.out:
        yield FightJoined(enemy.id)


def use_turn(context: Context[ChronicleTable], id_: str, part: TurnPart) -> Iterator[Event]:
    if context.now.fight_of(id_):
        yield TurnUsed(id_, part)


def admit_move(table: ChronicleTable, command: MoveHero, asker: Asker) -> MoveHero:
    return replace(command, character=acting_hero(table, command.character, asker, TurnPart.MOVE).id)


def move(table: ChronicleTable, command: MoveHero, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    yield from use_turn(context, hero.id, TurnPart.MOVE)
    yield Acted(hero.id, TurnPart.MOVE, command.text)
    yield from end_conditions(context, hero.id, Ending.MOVE)


def admit_quick_act(table: ChronicleTable, command: QuickAct, asker: Asker) -> QuickAct:
    return replace(command, character=acting_hero(table, command.character, asker, TurnPart.QUICK).id)


def quick_act(table: ChronicleTable, command: QuickAct, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    yield from use_turn(context, hero.id, TurnPart.QUICK)
    yield Acted(hero.id, TurnPart.QUICK, command.text)


def admit_end_turn(table: ChronicleTable, command: EndTurn, asker: Asker) -> EndTurn:
    if (asked := command.character or open_fight(table).turn) is None:
        raise Refusal("no_turn", "Nobody's turn is open. Name the hero who passes.")
    return EndTurn(acting_hero(table, asked, asker, None).id)


def end_turn(table: ChronicleTable, command: EndTurn, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero, fight = hero_with(table, command.character or ""), open_fight(table)
    if hero.id not in fight.heroes:
        raise Moot("not_in_fight", f"{hero.name} is not in the fight.")
    if fight.turn_of(hero.id).done or fight.enemy_phase:
        raise Moot("turn_over", f"{hero.name}'s turn is over for this round.")
    yield TurnEnded(hero.id)


RULES = (
    Rule(MoveHero, admit_move, move),
    Rule(QuickAct, admit_quick_act, quick_act),
    Rule(EndTurn, admit_end_turn, end_turn),
)
