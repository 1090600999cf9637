"""The GM opens and closes fights, their rounds, and tense scenes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.chronicle.costs import PromptClosed
from events.chronicle.fights import (
    EndFight,
    EndRound,
    EndScene,
    EnemyPhaseStarted,
    FightEnded,
    FightLeft,
    FightStarted,
    JoinFight,
    LeaveFight,
    RoundStarted,
    SceneEnded,
    SceneStarted,
    StartEnemyPhase,
    StartFight,
    StartScene,
)
from events.chronicle.sheets import Hero
from events.chronicle.words import Ending, Harm
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import ChronicleTable, TenseScene
from service.rules.asking import Asker
from service.rules.chronicle.conditions import end_conditions, inflict
from service.rules.chronicle.finding import character_named, character_with
from service.rules.chronicle.health import get_up
from service.rules.chronicle.mechanics.harm import lose_hp, wound
from service.rules.chronicle.turns import join, open_fight, opening_conditions, wait_for_defend
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule


def _present(table: ChronicleTable) -> tuple[str, ...]:
    return tuple(hero.id for hero in table.heroes.values() if not (hero.away or hero.dead))


def admit_start_fight(table: ChronicleTable, command: StartFight, asker: Asker) -> StartFight:
    if command.characters is None:
        standing = (enemy.id for enemy in table.enemies.values() if not enemy.out)
        return replace(command, characters=(*_present(table), *standing))
    named = (character_named(table, asked).id for asked in command.characters)
    return replace(command, characters=tuple(dict.fromkeys(named)))


def start_fight(table: ChronicleTable, command: StartFight, context: Context[ChronicleTable]) -> Iterator[Event]:
    if table.fight:
        raise Moot("fight_under_way", "A fight is already under way.")
    if table.scene:
        yield from _close_scene(context, table.scene)
    # A fight can do without someone whom a ruling has removed.
    heroes = tuple(id_ for id_ in command.characters or () if id_ in table.heroes)
    others = [table.enemies[id_] for id_ in command.characters or () if id_ in table.enemies]
    enemies, friends = (tuple(one.id for one in others if one.friendly is side) for side in (False, True))
    yield FightStarted(context.number, heroes, enemies, command.title, friends)
    for id_ in heroes:
        for condition in opening_conditions(table.heroes[id_]):
            yield from inflict(context, id_, condition)


def admit_join_fight(table: ChronicleTable, command: JoinFight, asker: Asker) -> JoinFight:
    sheet = character_named(table, command.character)
    asker.require_control(sheet.owner if isinstance(sheet, Hero) else None, sheet.name)
    return JoinFight(sheet.id)


def join_fight(table: ChronicleTable, command: JoinFight, context: Context[ChronicleTable]) -> Iterator[Event]:
    fight, sheet = open_fight(table), character_with(table, command.character)
    if sheet.id in (*fight.heroes, *fight.enemies):
        raise Moot("already_in_fight", f"{sheet.name} is already in the fight.")
    yield from join(context, sheet.id)


def admit_leave_fight(table: ChronicleTable, command: LeaveFight, asker: Asker) -> LeaveFight:
    sheet = character_named(table, command.character)
    return replace(command, character=sheet.id, while_up=not sheet.down)


def leave_fight(table: ChronicleTable, command: LeaveFight, context: Context[ChronicleTable]) -> Iterator[Event]:
    fight, sheet = open_fight(table), character_with(table, command.character)
    if sheet.id not in (*fight.heroes, *fight.enemies):
        raise Moot("not_in_fight", f"{sheet.name} is not in the fight.")
    if command.while_up and sheet.down:
        raise Moot("already_down", f"{sheet.name} is already down.")
    yield FightLeft(sheet.id, command.reason)
    yield from end_conditions(context, sheet.id, Ending.FIGHT)


def start_enemy_phase(
    table: ChronicleTable, command: StartEnemyPhase, context: Context[ChronicleTable]
) -> Iterator[Event]:
    if open_fight(table).enemy_phase:
        raise Moot("enemy_phase", "It is already the enemies' turn.")
    yield EnemyPhaseStarted()


def admit_end_round(table: ChronicleTable, command: EndRound, asker: Asker) -> EndRound:
    open_fight(table)
    for threat in table.threats.values():
        wait_for_defend(table.heroes[threat.character], threat.damage, asker)
    return command


def end_round(table: ChronicleTable, command: EndRound, context: Context[ChronicleTable]) -> Iterator[Event]:
    fight = open_fight(table)
    for id_ in (*fight.heroes, *fight.enemies):
        for condition in character_with(table, id_).conditions.values():
            if (loss := condition.hp_per_round) and id_ in table.heroes:
                yield from lose_hp(context, id_, loss, Harm.CONDITION, reason=condition.name)
            elif loss:
                yield from wound(context, context.now.enemies[id_], loss, loss, Harm.CONDITION)
        yield from end_conditions(context, id_, Ending.ROUND)
    yield RoundStarted(fight.round + 1)


def admit_end_fight(table: ChronicleTable, command: EndFight, asker: Asker) -> EndFight:
    open_fight(table)
    return command


def end_fight(table: ChronicleTable, command: EndFight, context: Context[ChronicleTable]) -> Iterator[Event]:
    for threat in table.threats.values():
        yield PromptClosed(threat.prompt, "defend", threat.character)
    if fight := table.fight:
        yield FightEnded(fight.id, fight.round, fight.heroes)
    # Where a ruling has removed the fight's start, its blows still stand, and so does its end.
    yield from _aftermath(context, (*fight.heroes, *fight.enemies) if fight else _present(table))


def _aftermath(context: Context[ChronicleTable], characters: Iterable[str]) -> Iterator[Event]:
    for id_ in characters:
        yield from end_conditions(context, id_, Ending.FIGHT)
        if id_ in context.now.heroes:
            yield from get_up(context, id_)


def start_scene(table: ChronicleTable, command: StartScene, context: Context[ChronicleTable]) -> Iterator[Event]:
    if table.in_danger:
        raise Moot("in_danger", f"A {'fight' if table.fight else 'tense scene'} is already under way.")
    yield SceneStarted(context.number, command.title)


def end_scene(table: ChronicleTable, command: EndScene, context: Context[ChronicleTable]) -> Iterator[Event]:
    if table.scene is None:
        raise Moot("no_scene", "No tense scene is under way.")
    yield from _close_scene(context, table.scene)


def _close_scene(context: Context[ChronicleTable], scene: TenseScene) -> Iterator[Event]:
    heroes = _present(context.now)
    yield SceneEnded(scene.id, heroes)
    yield from _aftermath(context, heroes)


RULES = (
    Rule(StartFight, admit_start_fight, start_fight, gm_only=True),
    Rule(JoinFight, admit_join_fight, join_fight),
    Rule(LeaveFight, admit_leave_fight, leave_fight, gm_only=True),
    Rule(StartEnemyPhase, as_given, start_enemy_phase, gm_only=True),
    Rule(EndRound, admit_end_round, end_round, gm_only=True),
    Rule(EndFight, admit_end_fight, end_fight, gm_only=True),
    Rule(StartScene, as_given, start_scene, gm_only=True),
    Rule(EndScene, as_given, end_scene, gm_only=True),
)
