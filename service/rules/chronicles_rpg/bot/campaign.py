"""What the bot's table does next: answer what is asked, prepare, fight or travel."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from events.chronicles_rpg.actions import CloseWindow
from events.chronicles_rpg.calls import CallRoll
from events.chronicles_rpg.challenges import TriggerIntegration
from events.chronicles_rpg.characters import AddEnemy, RemoveCharacter
from events.chronicles_rpg.edits import EditChronicle, EditSheet
from events.chronicles_rpg.empowering import Empower
from events.chronicles_rpg.fights import EndFight, EndTurn, StartFight
from events.chronicles_rpg.items import GiveItem
from events.chronicles_rpg.legends import BuyDie, LearnBenefit, SpendChapter
from events.chronicles_rpg.lore import RecallLore
from events.chronicles_rpg.rolls import Roll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import UseAbility
from events.chronicles_rpg.stages import EndStage
from events.chronicles_rpg.words import HARMABLE, Kind, Purpose, Stage
from events.chronicles_rpg.work import StartWork, WorkOn
from events.common import EndSession, Note, StartSession
from projections.chronicles_rpg.mechanics.resources import chapters_left
from projections.chronicles_rpg.prompts import prompts
from projections.chronicles_rpg.state import Combat, RpgTable, active
from projections.views import ANY_GM, Option, Prompt
from service.rules.characters import id_of
from service.rules.chronicles_rpg.bot.habits import attack_by, own_move
from service.rules.chronicles_rpg.bot.rare import rare_moves
from service.rules.chronicles_rpg.bot.story import (
    ATTEMPTS,
    CHALLENGES,
    FIRST_CHAPTER,
    FOOTPADS,
    NOTES,
    OPPORTUNITIES,
    PARTY,
    SESSIONS,
    Hero,
)
from service.rules.ruleset import BOT_GM, Move

SESSION_ACTS = 75
# The stretch of a session in which its one fight breaks out.
AMBUSH_ACTS = range(36, 44)


def moves(table: RpgTable, rng: Random, thorough: bool) -> Iterator[Move]:
    if table.ended:
        yield Move(BOT_GM, EditChronicle(ended=False, last_chapter=0, reason="There is more to tell"))
    title, summary = SESSIONS[(table.session or table.sessions_started + 1) % len(SESSIONS) - 1]
    if table.session is None:
        yield Move(BOT_GM, StartSession(title))
    if thorough:
        yield from rare_moves(table, rng)
        # Now and then the Narrator does not wait for a player's defence.
        waiting = [prompt for prompt in prompts(table, ANY_GM) if prompt.kind == "defend"]
        if waiting and rng.random() < 0.2:
            yield from (Move(BOT_GM, CloseWindow(roll)) for roll in table.actions)
    yield from _answers(table, rng)
    yield from _preparations(table, rng)
    if table.combat:
        yield from _fighting(table, table.combat, rng)
    elif _session_age(table) > SESSION_ACTS:
        if table.hindsight is None and not any(sheet.lag for sheet in table.sheets.values()) and rng.random() < 0.7:
            yield Move(BOT_GM, EndSession(summary))
        yield Move(BOT_GM, EndStage(Stage.CHAPTER if table.sessions_started % 2 == 0 else Stage.STORY))
    else:
        yield from _travelling(table, rng)
    yield Move(BOT_GM, EndStage(Stage.MOMENT))


def _session_age(table: RpgTable) -> int:
    return table.at - table.session_began if table.session else 0


def _answers(table: RpgTable, rng: Random) -> Iterator[Move]:
    for prompt in prompts(table, ANY_GM):
        options = [option for option in prompt.options if not option.default and not option.id.startswith("hinder")]
        options = [option for option in options if rng.random() < _appetite(prompt, option)]
        for option in (*rng.sample(options, len(options)), *(one for one in prompt.options if one.default)):
            words = {option.input.field: rng.choice(OPPORTUNITIES)} if option.input else {}
            yield Move(prompt.members[0], replace(option.command, **words))


def _appetite(prompt: Prompt, option: Option) -> float:
    if prompt.kind != "react":
        return 0.1 if prompt.kind == "defend" else 1.0
    if isinstance(option.command, Empower):
        return 0.0 if option.command.pay.steal else 0.1 if "Golden" in option.label else 0.5
    return {"deed": 0.04, "ability": 0.1, "plot": 0.1, "critical": 1.0}.get(option.id.partition(".")[0], 0.5)


def _preparations(table: RpgTable, rng: Random) -> Iterator[Move]:
    if not table.sheets and table.chapter < FIRST_CHAPTER:
        yield Move(BOT_GM, EditChronicle(chapter=FIRST_CHAPTER, reason="These are seasoned travellers"))
    for hero in PARTY:
        sheet = table.sheets.get(id_of(hero.entry))
        if sheet is None:
            yield Move(hero.entry.owner or BOT_GM, hero.entry)
            yield Move(BOT_GM, replace(hero.entry, free=True, deed_option=None))
        elif not sheet.is_pc or not active(sheet):
            back = EditSheet(
                sheet.id, owner=hero.entry.owner, away=False, defeated=False, reason="Found at dawn, alive"
            )
            yield Move(BOT_GM, back)
        elif not table.combat:
            yield from _growing(table, sheet, hero, rng)


def _growing(table: RpgTable, sheet: Sheet, hero: Hero, rng: Random) -> Iterator[Move]:
    if hero.item not in sheet.groups:
        yield Move(BOT_GM, GiveItem(sheet.id, hero.item))
    if not sheet.abilities:
        yield Move(BOT_GM, SpendChapter(sheet.id, ability=hero.ability))
    if sheet.owner and chapters_left(table, sheet.owner):
        yield own_move(table, sheet, BuyDie(sheet.id, rng.choice(hero.talents)))


def _fighting(table: RpgTable, combat: Combat, rng: Random) -> Iterator[Move]:
    up = [table.sheets[id_] for id_ in combat.order if active(table.sheets[id_])]
    if len({sheet.is_pc for sheet in up}) < 2 or combat.round > 4:
        yield Move(BOT_GM, EndFight())
    for sheet in (table.sheets[id_] for id_ in combat.turn):
        foes = [other for other in up if other.is_pc != sheet.is_pc]
        if foes and not sheet.locked and (sheet.lag == 0 or rng.random() < 0.2):
            unused = [id_ for id_, ability in sheet.abilities.items() if ability.tag not in sheet.tags]
            if unused and not sheet.boons and rng.random() < 0.2:
                yield own_move(table, sheet, UseAbility(sheet.id, rng.choice(unused)))
            yield own_move(table, sheet, attack_by(sheet, rng.choice(foes)))
    for id_ in combat.turn:
        yield own_move(table, table.sheets[id_], EndTurn())
    yield Move(BOT_GM, EndTurn())


def _travelling(table: RpgTable, rng: Random) -> Iterator[Move]:
    others = [sheet for sheet in table.sheets.values() if sheet.kind in (Kind.ADVERSARY, Kind.GOON)]
    if stale := [sheet for sheet in others if not active(sheet) or sheet.lag or sheet.id in table.plot]:
        yield Move(BOT_GM, RemoveCharacter(stale[0].id))
    elif others or _session_age(table) in AMBUSH_ACTS:
        yield from _ambush(others, rng)
    heroes = [hero for hero in PARTY if (sheet := table.sheets.get(id_of(hero.entry))) and sheet.is_pc]
    for hero in rng.sample(heroes, min(2, len(heroes))):
        sheet = table.sheets[id_of(hero.entry)]
        yield from _mending(table, sheet, rng)
        talent, (category, reason) = rng.choice(hero.talents), rng.choice(CHALLENGES)
        moves = [
            Move(BOT_GM, Note(NOTES[table.at % len(NOTES)])),
            Move(BOT_GM, RecallLore(sheet.id, rng.choice([*table.content.lore, *table.lore, "wardens"]))),
            Move(BOT_GM, TriggerIntegration(sheet.id, rng.choice(["wayside-shrine", "marsh-air"]))),
            Move(BOT_GM, EndStage(Stage.SCENE)),
            own_move(table, sheet, LearnBenefit(sheet.id, "lamplighters", rng.choice(["a-dry-bed", "shutter-code"]))),
            Move(BOT_GM, CallRoll(sheet.id, category=category, reason=reason)),
            own_move(table, sheet, Roll(sheet.id, talent=talent, reason=ATTEMPTS[talent])),
        ]
        if not sheet.locked:
            yield rng.choices(moves, weights=(2, 3, 2, 3 * bool(sheet.lag), 1, 5, 6))[0]


def _ambush(present: Sequence[Sheet], rng: Random) -> Iterator[Move]:
    if len(present) >= 2 and rng.random() < 0.7:
        yield Move(BOT_GM, StartFight())
    if not present and rng.random() < 0.7:
        yield Move(BOT_GM, AddEnemy("ash-warden", id="warden"))
    for name in FOOTPADS:
        yield Move(BOT_GM, AddEnemy("footpad", name, id=name.split()[-1].lower(), squad="footpads"))
    yield Move(BOT_GM, StartFight())


def _mending(table: RpgTable, sheet: Sheet, rng: Random) -> Iterator[Move]:
    if sheet.works:
        yield Move(BOT_GM, WorkOn(sheet.id, next(iter(sheet.works))))
    elif sheet.crisis:
        yield own_move(table, sheet, StartWork(sheet.id, Purpose.CRISIS))
    elif (hurt := [talent for talent in HARMABLE if sheet.groups[talent].harm]) and rng.random() < 0.6:
        yield own_move(table, sheet, StartWork(sheet.id, Purpose.RECOVERY, talent=hurt[0]))
