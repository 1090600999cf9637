"""The moves that an ordinary evening seldom sees. Many will be refused, and the next is tried."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from events.chronicles_rpg.actions import CloseWindow, SaveAction
from events.chronicles_rpg.attacks import Attack, Parry
from events.chronicles_rpg.calls import CallRoll, DeclineCall, Waive
from events.chronicles_rpg.challenges import CheckRequirement
from events.chronicles_rpg.characters import AddEnemy, RemoveCharacter
from events.chronicles_rpg.content import GroupPlan
from events.chronicles_rpg.deeds import UseDeed, UseTwist
from events.chronicles_rpg.details import JudgeDetail, ProposeDetail
from events.chronicles_rpg.edits import EditChronicle, EditLegend, EditSheet, GroupEdit
from events.chronicles_rpg.fates import MakeCritical, SpendCritical
from events.chronicles_rpg.fights import EndRound, JoinFight, LeaveFight
from events.chronicles_rpg.glimpses import Glimpse
from events.chronicles_rpg.harm import Shatter, TakeHarm
from events.chronicles_rpg.items import GiveItem, RemoveItem, UseItem
from events.chronicles_rpg.legends import Gain, LearnBenefit, SpendChapter, TradeSpotlight
from events.chronicles_rpg.leverage import Leverage, Through
from events.chronicles_rpg.lore import WriteLore
from events.chronicles_rpg.plot_dice import PlotEffect, UsePlotDie
from events.chronicles_rpg.rolls import Opponent, Roll, ShortRoll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Payment, ReleaseSeal, SealSpotlight, SpendSpotlight, UseAbility
from events.chronicles_rpg.squads import JoinSquad, LeaveSquad
from events.chronicles_rpg.stages import EndStage
from events.chronicles_rpg.tags import AddTag, CheckPresence, RemoveTag, SuppressTags
from events.chronicles_rpg.words import (
    Approval,
    Boon,
    Category,
    GroupKind,
    Purpose,
    Reach,
    Result,
    Stage,
    TagKind,
    Talent,
    Tier,
    TimeType,
    Timing,
)
from events.chronicles_rpg.work import BoostImpact, EditWork, RushWork, StartWork, WorkOn
from events.common import ChangeSettings, DefineContent, Note, Reveal, RotateSeeds
from events.messages import Command
from events.words import Visibility
from projections.chronicles_rpg.mechanics.groups import presence_of, strongest
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.bot.habits import attack_by, own_move
from service.rules.chronicles_rpg.bot.story import MARKED_LORE
from service.rules.chronicles_rpg.mechanics.choosing import plain_attempt
from service.rules.ruleset import BOT_GM, Move


def rare_moves(table: RpgTable, rng: Random) -> Iterator[Move]:
    heroes = [sheet for sheet in table.sheets.values() if sheet.is_pc]
    if not heroes:
        return
    hero, other = rng.choice(heroes), rng.choice(list(table.sheets.values()))
    moves = list(_chances(table, heroes, other, rng))
    if moves and rng.random() < 0.4:
        yield rng.choice(moves)
    if rng.random() < (0.15 if table.actions else 0.5):
        moves = [
            *(own_move(table, hero, command) for command in _of_players(hero, other, rng)),
            *(Move(BOT_GM, command) for command in _of_narrators(table, hero, other, rng)),
        ]
        yield from rng.sample(moves, 4)


def _chances(table: RpgTable, heroes: Sequence[Sheet], other: Sheet, rng: Random) -> Iterator[Move]:
    """Moves that are possible only for a moment."""
    if table.hindsight:
        yield own_move(table, table.sheets[table.hindsight.character], Glimpse(table.hindsight.character))
    for sheet in heroes:
        if sheet.boostable:
            yield own_move(table, sheet, BoostImpact(sheet.id))
        if sheet.works and rng.random() < 0.4:
            work = rng.choice(list(sheet.works))
            yield Move(
                BOT_GM,
                rng.choice(
                    [
                        WorkOn(sheet.id, work),
                        WorkOn(sheet.id, work, 1),
                        RushWork(sheet.id, work),
                        EditWork(sheet.id, work, rng.randint(0, 2)),
                    ]
                ),
            )
        if sheet.saved and table.actions:
            yield own_move(table, sheet, replace(attack_by(sheet, other), timing=Timing.SAVED))
        if sheet.criticals and rng.random() < 0.2:
            yield own_move(table, sheet, SpendCritical(sheet.id, benefit="off-balance", target=other.id))
        if sheet.parry and not sheet.locked and rng.random() < 0.3:
            yield Move(BOT_GM, Attack(other.id, sheet.id, timing=Timing.INSTANT))
    for sheet in table.sheets.values():
        if Boon.PLOT in sheet.boons:
            yield Move(BOT_GM, replace(attack_by(sheet, rng.choice(heroes)), timing=Timing.PLOT))
        if (numbers := table.plot.get(sheet.id)) and rng.random() < 0.3:
            yield Move(BOT_GM, UsePlotDie(sheet.id, numbers[0], rng.choice(list(PlotEffect))))
    if table.actions and rng.random() < 0.3:
        roll, hero = max(table.actions), rng.choice(heroes)
        yield Move(BOT_GM, CloseWindow(outcome=rng.choice([None, None, *Result])))
        yield Move(BOT_GM, UseTwist("The lamp goes out.", roll=roll))
        yield Move(BOT_GM, Leverage(roll, hero.id, through=Through.NARRATOR))
        yield Move(BOT_GM, Attack(other.id, hero.id, timing=Timing.INSTANT))
        if sides := table.actions[roll].sides:
            yield Move(BOT_GM, EditSheet(sides[-1].character, away=True))


def _of_players(hero: Sheet, other: Sheet, rng: Random) -> Iterator[Command]:
    who, talent, time = hero.id, rng.choice(list(Talent)), rng.choice(list(MINUTES_IN))
    best = Talent(strongest(hero, Talent) or talent)
    made = [id_ for id_, group in hero.groups.items() if group.kind is not GroupKind.TALENT]
    yield Roll(who, talent=talent, visibility=rng.choice([Visibility.BLIND, Visibility.PRIVATE]))
    yield Roll(who, talent=best, tier=Tier.EXTRAORDINARY)
    yield Roll(who, talent=best, against=(Opponent(other.id),), contest=rng.random() < 0.5)
    yield Roll(who, metagame=True)
    yield ShortRoll(who, talent=talent, improvised=rng.random() < 0.5)
    yield Attack(who, other.id, talent=Talent.FINESSE, unguarded=True, as_default=rng.random() < 0.5)
    yield Attack(who, other.id, called=tuple(other.groups)[-1:], tags=("Water",))
    yield from (SaveAction(who), Parry(who), JoinSquad(who, "company"), JoinSquad(who, "company"), LeaveSquad(who))
    yield StartWork(who, Purpose.IMPACT, "Storm lantern", TimeType.HOURS, "lantern", talent=best, tags=("Light",))
    yield StartWork(who, Purpose.TECHNIQUE, "Old drill", time, talent=best)
    yield ProposeDetail(who, "beam", "Storm lantern", "Its beam cuts through fog.")
    yield from (MakeCritical(who, fate) for fate in hero.fates[:1])
    yield from (UseDeed(who, option, witnesses=("the ferryman",)) for option in hero.deed_options)
    yield from (UseAbility(who, ability, Payment(steal=True)) for ability in hero.abilities)
    yield SpendSpotlight(who, rng.randint(1, 3), Stage.SCENE, "A flourish", Payment(Stage.MOMENT, steal=True))
    yield SealSpotlight(who, rng.randint(1, 2), "An oath to relight the road")
    yield TradeSpotlight(who, rng.choice(list(Gain)))
    yield LearnBenefit(who, "daggers", "keen-point")
    yield from (AddTag(who, "Homesick"), RemoveTag(who, "homesick"), SuppressTags(who, tuple(presence_of(hero))[:1]))
    if made:
        yield from (RemoveItem(who, made[-1]), UseItem(who, rng.choice(made), rng.random() < 0.8))
        yield Roll(who, group=rng.choice(made))


def _of_narrators(table: RpgTable, hero: Sheet, other: Sheet, rng: Random) -> Iterator[Command]:
    who, talent = hero.id, rng.choice(list(Talent))
    defence = strongest(other, other.groups)
    pool = plain_attempt(other, defence, Tier.ORDINARY, False).pool.dice if defence else 0
    gifted = {Talent.INTUITION.value: GroupEdit(4, 2), Talent.FORCE.value: GroupEdit(4, 1), "fortune": GroupEdit(3)}
    yield EditSheet(who, groups=gifted, glimpses=2, reason="A gift of the fen")
    yield EditSheet(other.id, adjust={"friction": 1}, concealed=True)
    yield EditLegend(hero.owner or BOT_GM, chapters=1, deeds=1, max_spotlight=20, spent={Stage.STORY: 0})
    yield EditChronicle(twists=2, last_chapter=rng.choice([0, table.chapter]))
    yield SpendChapter(who, "A cottage by the weir", rng.choice([None, *table.content.abilities]), free=True)
    yield from (TakeHarm(other.id, rng.randint(1, 3), reason="Falling timber"), Shatter(who, "What the lamp showed"))
    yield StartWork(who, name="Mending the nets", time=rng.choice([TimeType.ACTIONS, TimeType.MOMENTS]), talent=talent)
    yield CheckRequirement(who, rng.randint(1, 3), talent.value)
    yield CallRoll(who, category=Category.BODY, low=True, threshold=5, potency=rng.randint(1, 3))
    yield from (command for id_ in table.calls for command in [DeclineCall(id_), Waive(id_, "The wind drops")] * 10)
    yield Attack(who, other.id, timing=Timing.QUICK, defence=defence, opposing_dice=(3,) * pool)
    yield UseTwist("The ferryman has sold you.", "a-friends-face")
    yield SpendSpotlight(None, 2, Stage.SCENE, "The fog thickens")
    yield from (ReleaseSeal(id_) for id_ in table.legend(hero.owner or BOT_GM).seals)
    yield AddTag(who, rng.choice(["Force", "Anointed"]), rng.choice([TagKind.ASCENDANT, TagKind.PRESENCE]), Stage.STORY)
    yield CheckPresence(who, ("Anointed",), ("Fen-touched",))
    yield from (JudgeDetail(who, id_, Approval.REVOKED) for id_ in hero.details)
    yield from (
        WriteLore("road", MARKED_LORE),
        AddEnemy("rope-bridge", id="bridge"),
        AddEnemy("ash-warden", id="warden"),
    )
    yield AddEnemy("footpad", count=2, squad="footpads")
    yield GiveItem(who, GroupPlan(name="Boathook", weapon=Reach.MELEE), "boathook")
    yield from (JoinFight(other.id, who), LeaveFight(other.id), EndRound(), EndStage(rng.choice(list(Stage)[:4])))
    yield from (Reveal(act) for act in table.secrets)
    yield from (Note("The keeper is alive.", Visibility.BLIND), RotateSeeds())
    yield ChangeSettings({rng.choice(["deeds_refill", "harm_overflow"]): rng.random() < 0.5})
    yield DefineContent({"lore": {"weir": {"text": "The weir can be opened from below."}}})
    if not other.is_pc:
        yield RemoveCharacter(other.id)
