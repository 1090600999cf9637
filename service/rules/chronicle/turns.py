"""One turn a round for each hero, in any order: a move, a roll and a quick act. Acting claims the turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.fights import FightJoined
from events.chronicle.sheets import Hero
from events.chronicle.turns import Acted, EndTurn, MoveHero, QuickAct, TurnEnded, TurnUsed
from events.chronicle.words import Ending, TalentKind, TurnPart
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, Fight
from service.rules.asking import Asker
from service.rules.chronicle.conditions import end_conditions, inflict
from service.rules.chronicle.finding import own_hero, require_standing, standing_hero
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
        wait_for_defend(hero, threats[0].damage, asker)


def wait_for_defend(hero: Hero, damage: int, asker: Asker, advice: str = "") -> None:
    """A plan tells like reasons together, so every act that one blow holds up gives the same."""
    if asker.vouched:
        advice = "To settle that blow, insert one Defend before the first act that it holds up."
    asker.wait_for_prompt(f"{hero.name} must first Defend against {damage} damage. {advice}".rstrip())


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


def opening_conditions(hero: Hero) -> list[str]:
    """What a hero's passive talents put on them as they enter a fight."""
    talents = (held.talent for held in hero.talents.values())
    return [talent.condition for talent in talents if talent.kind is TalentKind.PASSIVE and talent.condition]


def _late_conditions(table: ChronicleTable, id_: str) -> list[str]:
    fresh = table.fight and id_ in table.heroes and id_ not in table.fight.departed
    return opening_conditions(table.heroes[id_]) if fresh and table.rules_version >= 2 else []


def join(context: Context[ChronicleTable], id_: str) -> Iterator[Event]:
    yield FightJoined(id_)
    for condition in _late_conditions(context.now, id_):
        yield from inflict(context, id_, condition)


def _drawn_in(table: ChronicleTable, id_: str, target: str | None, striking: bool) -> bool:
    if (fight := table.fight) is None or id_ in fight.heroes:
        return False
    return (striking and target in table.enemies) or target in (*fight.heroes, *fight.enemies)


def engage(
    context: Context[ChronicleTable], id_: str, target: str | None, *, striking: bool = False
) -> Iterator[Event]:
    """Bring into the fight a hero who acts on it, and any enemy that they strike. Otherwise they could skip turns."""
    if _drawn_in(context.now, id_, target, striking):
        yield from join(context, id_)
    fight, enemy = context.now.fight, context.now.enemies.get(target or "")
    if striking and fight and enemy and enemy.id not in fight.enemies and not enemy.out:
        yield FightJoined(enemy.id)


def as_engaged(table: ChronicleTable, hero: Hero, target: str | None, *, striking: bool) -> Hero:
    """The hero as `engage` will leave them, so that the roll that brings them in counts what they come in with."""
    if not _drawn_in(table, hero.id, target, striking):
        return hero
    known = table.content.conditions
    gained = {
        id_: known[id_] for id_ in _late_conditions(table, hero.id) if id_ in known and id_ not in hero.conditions
    }
    return replace(hero, conditions=hero.conditions | gained)


def use_turn(context: Context[ChronicleTable], id_: str, part: TurnPart) -> Iterator[Event]:
    if context.now.fight_of(id_):
        yield TurnUsed(id_, part)


def admit_move(table: ChronicleTable, command: MoveHero, asker: Asker) -> MoveHero:
    return replace(command, character=acting_hero(table, command.character, asker, TurnPart.MOVE).id)


def move(table: ChronicleTable, command: MoveHero, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    yield from use_turn(context, hero.id, TurnPart.MOVE)
    yield Acted(hero.id, TurnPart.MOVE, command.text)
    yield from end_conditions(context, hero.id, Ending.MOVE)


def admit_quick_act(table: ChronicleTable, command: QuickAct, asker: Asker) -> QuickAct:
    return replace(command, character=acting_hero(table, command.character, asker, TurnPart.QUICK).id)


def quick_act(table: ChronicleTable, command: QuickAct, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    yield from use_turn(context, hero.id, TurnPart.QUICK)
    yield Acted(hero.id, TurnPart.QUICK, command.text)


def admit_end_turn(table: ChronicleTable, command: EndTurn, asker: Asker) -> EndTurn:
    if (asked := command.character or open_fight(table).turn) is None:
        raise Refusal("no_turn", "Nobody's turn is open. Name the hero who passes.")
    return EndTurn(acting_hero(table, asked, asker, None).id)


def end_turn(table: ChronicleTable, command: EndTurn, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero, fight = standing_hero(context, command.character or ""), open_fight(table)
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
