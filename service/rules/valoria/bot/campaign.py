"""A session is a morning, some exploring, a bargain, a fight and its spoils. The state says how far it has got."""

from collections.abc import Iterator
from random import Random

from events.common import EndSession, Note, StartSession
from events.valoria.calls import CallRoll
from events.valoria.characters import AddEnemy, RemoveCharacter
from events.valoria.effects import Assist, GrantBonus
from events.valoria.fights import StartFight
from events.valoria.hands import StartDay
from events.valoria.items import GiveItem, Held
from events.valoria.sheets import Sheet
from events.valoria.social import Negotiation, Persuade, StartNegotiation
from events.valoria.words import Side
from events.valoria.wounds import Heal
from projections.valoria.state import ValoriaTable
from service.rules.ruleset import BOT_GM, Move
from service.rules.valoria.bot import rarities, tactics
from service.rules.valoria.bot.tactics import played
from service.rules.valoria.bot.tale import CHAPTERS, PARTY, Chapter
from service.rules.valoria.mechanics.pools import skill_dice

APPROACHES = ("Charm", "Reason", "Intimidate")
GOOD_IDEAS = ("A well-timed compliment", "An offer of supper", "Knowing the family")
# How many acts into a session each scene opens. A check is two acts: the call and the roll.
OPENING, CHECKS, BARGAIN = 1, (2, 4), 6
RARE = 0.25


def moves(table: ValoriaTable, rng: Random, thorough: bool) -> Iterator[Move]:
    yield from (Move(BOT_GM, hero) for hero in PARTY if hero.id not in table.sheets)
    if thorough and rng.random() < RARE:
        yield from rarities.moves(table, rng)
    yield from tactics.answers(table, rng)
    if table.combat:
        yield from tactics.fight(table, table.combat, rng)
    elif table.session is None:
        yield from _between_sessions(table)
    else:
        yield from _session(table, table.session, rng)
    yield Move(BOT_GM, Note("The table stops for tea."))


def _chapter(session: int) -> Chapter:
    return CHAPTERS[(session - 1) % len(CHAPTERS)]


def _between_sessions(table: ValoriaTable) -> Iterator[Move]:
    for sheet in table.sheets.values():
        if sheet.side is not Side.PARTY:
            yield Move(BOT_GM, RemoveCharacter(character=sheet.id))
        elif sheet.wounds > 1:
            yield Move(BOT_GM, Heal(sheet.id, sheet.wounds - 1, "a few nights at an inn"))
    yield Move(BOT_GM, StartSession(_chapter(table.sessions_started + 1).title))


def _session(table: ValoriaTable, session: int, rng: Random) -> Iterator[Move]:
    chapter, elapsed = _chapter(session), table.at - table.session_began
    heroes = [sheet for sheet in table.sheets.values() if sheet.side is Side.PARTY and sheet.able]
    if elapsed == 0:
        yield Move(BOT_GM, StartDay())
    if elapsed == OPENING:
        yield Move(BOT_GM, Note(chapter.opening))
    if heroes and elapsed in CHECKS:
        attribute, skill, reason = chapter.checks[CHECKS.index(elapsed)]
        hero = max(heroes, key=lambda sheet: skill_dice(sheet, skill))
        yield Move(BOT_GM, CallRoll(character=hero.id, attribute=attribute, skill=skill, reason=reason))
    if elapsed == BARGAIN:
        yield Move(BOT_GM, StartNegotiation(name=chapter.bargain, passes_needed=2, failure_limit=3))
    for talks in table.negotiations.values() if heroes else ():
        yield from _bargain(table, talks, heroes, rng)
    yield from _encounter(table, session, heroes, rng)


def _bargain(table: ValoriaTable, talks: Negotiation, heroes: list[Sheet], rng: Random) -> Iterator[Move]:
    hero = next((sheet for sheet in heroes if sheet.effects), None) or rng.choice(heroes)
    if not hero.effects and rng.random() < 0.5:
        helper = rng.choice(heroes)
        yield played(table, helper, Assist(helper.id, hero.id))
        yield Move(BOT_GM, GrantBonus(hero.id, 1, rng.choice(GOOD_IDEAS)))
    approach = max(APPROACHES, key=lambda skill: skill_dice(hero, skill))
    yield played(table, hero, Persuade(character=hero.id, approach=approach, negotiation=talks.id))


def _encounter(table: ValoriaTable, session: int, heroes: list[Sheet], rng: Random) -> Iterator[Move]:
    chapter = _chapter(session)
    foes = [sheet for sheet in table.sheets.values() if sheet.side is Side.FOES]
    for entry, name in chapter.foes:
        yield Move(BOT_GM, AddEnemy(id="-".join(name.lower().split()), bestiary=entry, name=name))
    if heroes and any(foe.able for foe in foes):
        yield Move(BOT_GM, StartFight(title=chapter.fight))
    for hero in heroes:
        yield from tactics.first_aid(table, hero, 2)
    if heroes and not any(held.entry == chapter.loot and _found_this_session(table, held.id) for held in _items(table)):
        yield Move(BOT_GM, GiveItem(rng.choice(heroes).id, chapter.loot, "found after the fight"))
    yield Move(BOT_GM, EndSession(chapter.summary if heroes else "The party wakes in a ditch, alive and lighter."))


def _items(table: ValoriaTable) -> Iterator[Held]:
    return (held for sheet in table.sheets.values() for held in sheet.items.values())


def _found_this_session(table: ValoriaTable, item: str) -> bool:
    """An item's id begins with the number of the act that gave it."""
    return int(item.partition(".")[0]) > table.session_began
