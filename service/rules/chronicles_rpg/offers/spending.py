"""What a character can spend: Spotlight or Surge, Criticals, Fates, Deeds, Plot Dice, Chapters and Familiarity."""

from collections.abc import Iterator

from events.chronicles_rpg.content import Feature
from events.chronicles_rpg.deeds import UseDeed
from events.chronicles_rpg.fates import MakeCritical, SpendCritical
from events.chronicles_rpg.glimpses import Glimpse
from events.chronicles_rpg.legends import BuyDie, Gain, LearnBenefit, TradeSpotlight
from events.chronicles_rpg.plot_dice import PlotEffect, UsePlotDie
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import UseAbility
from events.chronicles_rpg.words import Talent
from events.chronicles_rpg.work import BoostImpact
from projections.chronicles_rpg.labels import brief, short_names
from projections.chronicles_rpg.mechanics.resources import chapters_left, currency, familiarity_left
from projections.chronicles_rpg.state import RpgTable
from projections.views import Input, Viewer
from service.rules.chronicles_rpg.legends import TRADE
from service.rules.chronicles_rpg.offers.acting import foes_of
from service.rules.offers import Offer


def offers(table: RpgTable, sheet: Sheet, viewer: Viewer) -> Iterator[Offer]:
    # A `react` prompt has its own options for a Glimpse and for a free Action.
    reacting = any(sheet.id in (action.waiting or ()) for action in table.actions.values())
    for id_, ability in sheet.abilities.items():
        if _adds_something(sheet, ability):
            yield Offer(
                f"Use {brief(ability.name)} ({ability.cost} {currency(sheet.owner)})", UseAbility(sheet.id, id_)
            )
    if sheet.criticals:
        yield from _critical_benefits(table, sheet)
    for fate in sorted(set(sheet.fates)):
        yield Offer(f"Give up the Fate {fate}, to make {fate}s Critical", MakeCritical(sheet.id, fate))
    if sheet.glimpses and not reacting:
        yield Offer("Glimpse: take back your last Action", Glimpse(sheet.id))
    for id_, option in sheet.deed_options.items() if not reacting else ():
        command = UseDeed(sheet.id, id_, option.name)
        yield Offer(f"Legendary Deed: {brief(option.name)}", command, Input("text", "What do you do?"))
    if sheet.boostable:
        name = brief(sheet.groups[sheet.boostable].name)
        yield Offer(f"Give {name} a second die (1 Spotlight)", BoostImpact(sheet.id))
    if viewer.is_gm:
        yield from _plot_dice(table, sheet, reacting)
    if sheet.owner and not table.combat:
        yield from _growth(table, sheet, sheet.owner)


def _adds_something(sheet: Sheet, feature: Feature) -> bool:
    """One that has only its text is for the table to judge."""
    held = [feature.grants in sheet.boons] * bool(feature.grants) + [feature.tag in sheet.tags] * bool(feature.tag)
    return not (held and all(held))


def _critical_benefits(table: RpgTable, sheet: Sheet) -> Iterator[Offer]:
    names = short_names(table.sheets)
    for id_, benefit in table.content.critical_benefits.items():
        label = f"Spend a Critical on {brief(benefit.name)}"
        if benefit.friction:
            for foe in foes_of(table, sheet):
                yield Offer(f"{label} for {names[foe.id]}", SpendCritical(sheet.id, benefit=id_, target=foe.id))
        elif _adds_something(sheet, benefit):
            yield Offer(label, SpendCritical(sheet.id, benefit=id_))


def _plot_dice(table: RpgTable, sheet: Sheet, reacting: bool) -> Iterator[Offer]:
    for number in sorted(set(table.plot.get(sheet.id, ()))):
        if not reacting:
            yield Offer(f"Plot Die {number}: take a free Action", UsePlotDie(sheet.id, number, PlotEffect.ACTION))
        for id_, feature in sheet.plot_features.items():
            if _adds_something(sheet, feature):
                command = UsePlotDie(sheet.id, number, PlotEffect.FEATURE, feature=id_)
                yield Offer(f"Plot Die {number}: {brief(feature.name)}", command)


def _growth(table: RpgTable, sheet: Sheet, owner: str) -> Iterator[Offer]:
    if chapters_left(table, owner):
        yield from (Offer(f"Buy a die of {talent.title()} (1 Chapter)", BuyDie(sheet.id, talent)) for talent in Talent)
        yield Offer(f"Trade a Chapter for {TRADE} maximum Spotlight", TradeSpotlight(sheet.id, Gain.SPOTLIGHT))
    yield Offer(f"Trade {TRADE} maximum Spotlight for a Chapter", TradeSpotlight(sheet.id, Gain.CHAPTER))
    for frame_id, frame in table.content.frames.items() if familiarity_left(table, owner) else ():
        for id_, benefit in frame.benefits.items():
            yield Offer(f"Learn {brief(benefit.name)} ({brief(frame.name)})", LearnBenefit(sheet.id, frame_id, id_))
