"""Each enemy is its own copy of a bestiary entry, or is written on the spot. Its details are the GM's to reveal."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.content import Beast, Weakness
from events.chronicle.enemies import AddEnemy, EnemyAdded, EnemyRevealed, RevealEnemy
from events.chronicle.fights import FightJoined
from events.chronicle.heroes import CharacterRemoved
from events.messages import Event
from events.refusals import Malformed, Moot
from projections.chronicle.state import ChronicleTable
from projections.names import by_id
from projections.table import without
from service.rules.asking import Asker, require_unused
from service.rules.characters import admit_enemies, arrivals, id_of
from service.rules.chronicle.finding import content_id, enemy_named, enemy_with
from service.rules.chronicle.mechanics.harm import depart, warn_of_blows
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_add_enemy(table: ChronicleTable, command: AddEnemy, asker: Asker) -> AddEnemy:
    if command.replace and (command.id is None or command.count is not None):
        raise Malformed("invalid_field", "`replace` takes the `id` of one sheet, and no `count`.", field="replace")
    if command.specials:
        conditions = table.content.conditions
        specials = [
            replace(move, condition=move.condition and content_id(conditions, move.condition, "condition"))
            for move in command.specials
        ]
        command = replace(command, specials=tuple(specials))
    if command.bestiary:
        command = replace(command, bestiary=content_id(table.content.bestiary, command.bestiary, "bestiary entry"))
    for field in () if command.bestiary else ("name", "hp", "damage"):
        if getattr(command, field) is None:
            raise Malformed("missing_field", f"`{field}` is required, unless `bestiary` names an entry.", field=field)
    if command.replace:
        warn_of_blows(table, id_of(command), asker)
    others = without(table.characters, id_of(command)) if command.replace else table.characters
    return admit_enemies(table, command, _profile(table, command).name, others, asker)


def _profile(table: ChronicleTable, command: AddEnemy) -> Beast:
    blank = Beast(name="Enemy", hp=1, damage=0)
    entry = by_id(table.content.bestiary, command.bestiary, "bestiary entry") if command.bestiary else blank
    given = {field: getattr(command, field) for field in ("name", "hp", "armour", "damage", "move", "specials")}
    given["weakness"] = Weakness(text=command.weakness) if isinstance(command.weakness, str) else command.weakness
    return replace(entry, **{field: value for field, value in given.items() if value is not None})


def add_enemy(table: ChronicleTable, command: AddEnemy, context: Context[ChronicleTable]) -> Iterator[Event]:
    profile = _profile(table, command)
    if command.replace and (old := table.character(id_of(command))):
        yield from depart(table, old.id)
        yield CharacterRemoved(old.id, old.name)
    for id_, name in arrivals(command, profile.name):
        require_unused(context.now.characters, id_)
        yield EnemyAdded(id_, name, replace(profile, name=name), command.revealed, command.friendly)
        if table.fight:
            yield FightJoined(id_)


def admit_reveal_enemy(table: ChronicleTable, command: RevealEnemy, asker: Asker) -> RevealEnemy:
    return replace(command, enemy=enemy_named(table, command.enemy).id)


def reveal_enemy(table: ChronicleTable, command: RevealEnemy, context: Context[ChronicleTable]) -> Iterator[Event]:
    enemy = enemy_with(table, command.enemy)
    stats, weakness = command.stats and not enemy.revealed, command.weakness and not enemy.weakness_revealed
    if not (stats or weakness):
        raise Moot("already_revealed", f"That would show nothing new about {enemy.name}.")
    yield EnemyRevealed(enemy.id, stats, weakness)


RULES = (
    Rule(AddEnemy, admit_add_enemy, add_enemy, gm_only=True),
    Rule(RevealEnemy, admit_reveal_enemy, reveal_enemy, gm_only=True),
)
