"""Making a hero by the book, and removing a sheet."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from events.chronicle.content import HeroRole, Origin
from events.chronicle.heroes import CharacterRemoved, CreateHero, HeroCreated, ImportHero, RemoveCharacter
from events.chronicle.sheets import Bond, HeldTalent, Hero, Scar
from events.chronicle.words import MAX_STAT, Stat
from events.messages import Event
from events.refusals import Broken, Moot, Refusal
from projections.chronicle.folds.items import carrying
from projections.chronicle.state import ChronicleTable
from projections.names import by_id, plain
from projections.prose import listed
from service.rules.asking import Asker, require_room, require_unused
from service.rules.characters import id_of, with_id
from service.rules.chronicle.finding import character_named, content_id, entry_of, require_trust, resolved_entry
from service.rules.chronicle.growth import goal_from
from service.rules.chronicle.mechanics.harm import depart, natural_max_hp, warn_of_blows
from service.rules.context import Context
from service.rules.ruleset import Rule

TRAITS = range(3, 7)
BONDS = range(1, 3)


def resolved_bonds(table: ChronicleTable, bonds: Sequence[Bond]) -> tuple[Bond, ...]:
    require_distinct([bond.text for bond in bonds], "Bond")
    return tuple(Bond(bond.text, _person(table, bond.character) if bond.character else None) for bond in bonds)


def _person(table: ChronicleTable, asked: str) -> str:
    try:
        return character_named(table, asked).id
    except Broken as unknown:
        # Heroes are made one at a time, so the first one's friend has no sheet yet.
        if unknown.code == "unknown_name":
            return asked
        raise


def require_distinct(texts: Sequence[str], what: str) -> None:
    if len(set(map(plain, texts))) < len(texts):
        raise Refusal("same_trait_twice", f"The same {what} is written twice.")


def _all_stats(stats: Mapping[Stat, int]) -> dict[Stat, int]:
    return {stat: stats.get(stat, 0) for stat in Stat}


def admit_newcomer(table: ChronicleTable, command: CreateHero | ImportHero, asker: Asker) -> dict[str, object]:
    owner = asker.owner_for(table, command.owner)
    id_ = id_of(with_id(table, command, table.characters, asker))
    require_unused(table.characters, id_)
    require_room(table.characters)
    require_distinct(command.traits, "Trait")
    return {
        "id": id_,
        "owner": owner,
        "stats": _all_stats(command.stats),
        "bonds": resolved_bonds(table, command.bonds),
        "school": content_id(table.content.schools, command.school, "school") if command.school else None,
    }


def admit_create_hero(table: ChronicleTable, command: CreateHero, asker: Asker) -> CreateHero:
    content = table.content
    if any(hero.owner == asker.member and not hero.dead for hero in table.heroes.values()):
        require_trust(table, asker, "give a player a second hero")
    if isinstance(command.role, HeroRole) and (command.role.talents or command.role.gear):
        asker.require_gm("approve a Role with talents or gear of its own")
    if any(isinstance(origin, Origin) and origin.talent for origin in (command.heritage, command.background)):
        asker.require_gm("approve a Heritage or Background with a talent of its own")
    command = replace(
        command,
        **admit_newcomer(table, command, asker),
        role=resolved_entry(content.roles, command.role, "Role"),
        heritage=command.heritage and resolved_entry(content.heritages, command.heritage, "Heritage"),
        background=command.background and resolved_entry(content.backgrounds, command.background, "Background"),
    )
    if sorted(command.stats.values(), reverse=True) != (array := sorted(table.settings.stat_array, reverse=True)):
        raise Refusal("wrong_stats", f"A new hero's Stats are {listed(array)}, before the Role's bonus.")
    if len(command.traits) not in TRAITS:
        raise Refusal("wrong_trait_count", f"A new hero has three to six Traits, not {len(command.traits)}.")
    if len(command.bonds) not in BONDS:
        raise Refusal("wrong_bond_count", f"A new hero has one or two Bonds, not {len(command.bonds)}.")
    return command


def bare_sheet(table: ChronicleTable, command: CreateHero | ImportHero) -> Hero:
    require_unused(table.characters, id_of(command))
    return Hero(
        id=id_of(command),
        name=command.name,
        owner=command.owner,
        concept=command.concept,
        role=None,
        stats=_all_stats(command.stats),
        hp=0,
        max_hp=0,
        base_hp=table.settings.base_hp,
        traits=command.traits,
        bonds=command.bonds,
        goal=goal_from(command.goal) if command.goal else None,
        school=command.school,
        magic=by_id(table.content.schools, command.school, "school") if command.school else None,
    )


def create_hero(table: ChronicleTable, command: CreateHero, context: Context[ChronicleTable]) -> Iterator[Event]:
    content, hero = table.content, bare_sheet(table, command)
    _, role = entry_of(content.roles, command.role, "Role")
    heritage = entry_of(content.heritages, command.heritage, "Heritage")[1] if command.heritage else None
    background = entry_of(content.backgrounds, command.background, "Background")[1] if command.background else None
    origins = [origin for origin in (heritage, background) if origin]
    talents = [*role.talents, *(origin.talent for origin in origins if origin.talent)]
    hero = replace(
        hero,
        role=role.name,
        heritage=heritage.name if heritage else None,
        background=background.name if background else None,
        stats=hero.stats | {role.stat: min(MAX_STAT, hero.stats[role.stat] + 1)},
        luck=min(table.settings.starting_luck, table.settings.max_luck),
        traits=tuple(dict.fromkeys([*hero.traits, *(origin.trait for origin in origins)])),
        talents={id_: HeldTalent(by_id(content.talents, id_, "talent")) for id_ in talents},
    )
    for id_, count in role.gear.items():
        hero = carrying(hero, id_, by_id(content.items, id_, "item"), count)
    yield HeroCreated(hero.id, replace(hero, hp=natural_max_hp(hero), max_hp=natural_max_hp(hero)))


def written_scars(number: int, texts: Sequence[str]) -> tuple[Scar, ...]:
    return tuple(Scar(f"{number}.scar.{plain(text)}", text) for text in texts)


def admit_remove_character(table: ChronicleTable, command: RemoveCharacter, asker: Asker) -> RemoveCharacter:
    id_ = character_named(table, command.character).id
    warn_of_blows(table, id_, asker)
    return replace(command, character=id_)


def remove_character(
    table: ChronicleTable, command: RemoveCharacter, context: Context[ChronicleTable]
) -> Iterator[Event]:
    if (sheet := table.character(command.character)) is None:
        raise Moot("already_gone", f'There is no character "{command.character}" to remove.')
    yield from depart(table, sheet.id)
    yield CharacterRemoved(sheet.id, sheet.name, command.reason)


RULES = (
    Rule(CreateHero, admit_create_hero, create_hero),
    Rule(RemoveCharacter, admit_remove_character, remove_character, gm_only=True),
)
