"""Sentences for sheets, Legends, time, work and Lore. An event that needs no words has none."""

from typing import assert_never

from msgspec.structs import asdict

from events.chronicles_rpg.characters import (
    CharacterCreated,
    CharacterEvent,
    CharacterRemoved,
    EnemyAdded,
    ItemGained,
    ItemLost,
    ItemWielded,
)
from events.chronicles_rpg.edits import ChronicleEdited, LegendEdited, OverrideEvent, SheetEdited
from events.chronicles_rpg.legends import (
    BenefitLearnt,
    DieBought,
    FeatureUsed,
    LegendAltered,
    LegendEvent,
    Refreshed,
    ResourceSpent,
    SealChanged,
    SpotlightSealed,
    SpotlightSpent,
    SpotlightTraded,
)
from events.chronicles_rpg.lore import LoreEvent, LoreRecalled, LoreWritten
from events.chronicles_rpg.stages import (
    FatesRolled,
    FightEnded,
    FightJoined,
    FightLeft,
    FightStarted,
    MomentStarted,
    RoundStarted,
    SquadJoined,
    SquadLeft,
    StageEnded,
    StageEvent,
    TurnEnded,
)
from events.chronicles_rpg.tags import PresenceChecked, TagAdded, TagEvent, TagRemoved, TagsSuppressed
from events.chronicles_rpg.words import Approval, Kind, LoreTier, Stage
from events.chronicles_rpg.work import DetailChanged, ImpactGrew, WorkChanged, WorkEnded, WorkEvent, WorkStarted
from projections.chronicles_rpg.mechanics.resources import currency
from projections.chronicles_rpg.views import LegendView, PurseView, RpgView
from projections.chronicles_rpg.wording import (
    dice_of,
    duration,
    group_name,
    holder_of,
    name_in,
    names_in,
    tag_phrase,
    time_left,
    value_phrase,
)
from projections.prose import because, counted, listed, sentence, spaced


def tell_character(view: RpgView, event: CharacterEvent) -> str | None:
    who = name_in(view, event.character)
    match event:
        case CharacterCreated():
            return f"{event.sheet.name} joins {holder_of(event.sheet.owner)}."
        case EnemyAdded():
            return f"{event.sheet.name} {'is here' if event.sheet.kind is Kind.OBJECT else 'enters the Scene'}."
        case CharacterRemoved():
            return because(f"{event.name} leaves the Chronicle", event.reason)
        case ItemGained():
            return because(f"{who} gains {event.group.name}", event.reason)
        case ItemLost():
            return because(f"{who} no longer has {event.name}", event.reason)
        case ItemWielded():
            return (
                f"{who} {'wields' if event.wielded else 'puts away'} {group_name(view, event.character, event.item)}."
            )
        case _:
            assert_never(event)


def tell_override(view: RpgView, event: OverrideEvent) -> str | None:
    match event:
        case SheetEdited():
            values = asdict(event.values).items()
            changes = [
                f"{field.replace('_', ' ')} {value_phrase(value)}" for field, value in values if value is not None
            ]
            changes += [f"{group.name} {dice_of(group)}" for group in event.groups.values()]
            told = f"{name_in(view, event.character)}'s sheet is edited" + (
                f" ({', '.join(changes)})" if changes else ""
            )
            return because(told, event.reason)
        case LegendEdited():
            now = view.legends.get(event.legend)
            left = f" to {holdings(now)}" if now else ""
            return because(f"The Narrator sets {holder_of(event.legend)}{left}", event.reason)
        case ChronicleEdited():
            return because(f"The Narrator sets the Chronicle to {chronicle_standing(view)}", event.reason)
        case _:
            assert_never(event)


def _purse_phrase(purse: PurseView, name: str) -> str:
    stolen = sum(purse.stolen.values())
    return f"{purse.available} of {purse.max} {name}" + (f" ({stolen} Stolen)" if stolen else "")


def holdings(legend: LegendView) -> str:
    counts = [counted(legend.chapters, "Chapter"), counted(legend.deeds, "Deed"), f"{legend.familiarity} Familiarity"]
    seals = [counted(len(legend.seals), "Seal")] if legend.seals else []
    return listed([*counts, _purse_phrase(legend.spotlight, "Spotlight"), *seals])


def chronicle_standing(view: RpgView) -> str:
    chapter = f"Chapter {view.chapter}" + (f" of {view.last_chapter}" if view.last_chapter else "")
    means = f"{counted(view.twists, 'Twist')} and {_purse_phrase(view.surge, 'Surge')}"
    return f"{chapter}{' (ended)' * view.ended}, with {means}"


def tell_legend(view: RpgView, event: LegendEvent) -> str | None:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ResourceSpent():
            if event.amount == 0 or event.cause in ("deed", "twist"):
                return None
            name, amount = event.resource.title(), abs(event.amount)
            much = counted(amount, name, name if event.resource == "familiarity" else None)
            return f"{holder_of(event.legend)} {'spends' if event.amount > 0 else 'gains'} {much}."
        case DieBought():
            return f"{who}'s {event.talent.title()} is now O{event.dice}/E{event.extraordinary}."
        case LegendAltered():
            gains = [one.name for one in (*event.abilities.values(), *event.deed_options.values())]
            return because(f"{who} gains {listed(gains)}" if gains else f"{who}'s Legend grows", event.change)
        case SpotlightTraded():
            return f"Maximum Spotlight {'rises' if event.amount > 0 else 'falls'} by {abs(event.amount)}."
        case BenefitLearnt():
            return f"{who} grows familiar with {event.frame}, and learns {event.benefit.name}."
        case SpotlightSpent():
            paid = [
                f"{verb} {amount}" for verb, amount in (("spends", event.spent), ("steals", event.stolen)) if amount
            ]
            return because(f"{who} {listed(paid)} {currency(event.legend)} ({event.refresh.title()})", event.reason)
        case Refreshed():
            back = [f"recovers {event.recovered} {currency(event.legend)}"] if event.recovered else []
            return f"{holder_of(event.legend)} {listed(back + ['gives back 1 Stolen point'] * event.returned)}."
        case FeatureUsed():
            return f"{who} uses {event.name}."
        case SpotlightSealed(seal=seal):
            return because(f"{name_in(view, seal.character)} Seals {seal.amount} Spotlight", seal.purpose)
        case SealChanged():
            return f'The Seal "{event.purpose}" ' + (f"now holds {event.amount}." if event.amount else "is released.")
        case _:
            assert_never(event)


def tell_stage(view: RpgView, event: StageEvent) -> str | None:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case StageEnded():
            begins = f" Chapter {view.chapter} begins." if event.stage is Stage.CHAPTER and not view.ended else ""
            return f"The {event.stage.title()} ends.{begins}"
        case MomentStarted():
            if event.turn:
                return f"It is {names_in(view, event.characters)}'s turn."
            return None if view.combat else "A new Moment begins."
        case FatesRolled():
            glimpses = f", with {counted(event.glimpses, 'Glimpse')}" if event.glimpses else ""
            return f"{who}'s Fates: {spaced(event.fates)}{glimpses}."
        case FightStarted():
            title = f"{sentence(event.title)} " if event.title else ""
            return f"{title}Turns begin: {names_in(view, event.order)}."
        case FightJoined():
            return f"{who} takes a place in the turn order."
        case FightLeft():
            return because(f"{who} leaves the turn order", event.reason)
        case TurnEnded():
            return f"{names_in(view, event.characters)}'s turn ends."
        case RoundStarted():
            return f"Round {event.round} begins."
        case FightEnded():
            return f"Turns end after {counted(event.rounds, 'round')}."
        case SquadJoined():
            return f"{who} joins the Squad {event.squad}."
        case SquadLeft():
            return f"{who} {'will leave' if event.pending else 'leaves'} the Squad {event.squad}."
        case _:
            assert_never(event)


def tell_work(view: RpgView, event: WorkEvent) -> str | None:
    who = name_in(view, event.character)
    match event:
        case WorkStarted(work=work):
            return f"{who} needs {duration(work.length, work.time)} for {work.name}."
        case WorkChanged(work=work):
            return f"{who} {'owes' if work.rushed else 'still needs'} {time_left(work)} for {work.name}."
        case WorkEnded():
            verb = {"finished": "finishes", "served": "has served the time for", "abandoned": "leaves off"}[event.how]
            return f"{who} {verb} {event.name}."
        case ImpactGrew():
            return f"{who}'s {event.group.name} has {dice_of(event.group)}."
        case DetailChanged(detail=detail):
            if detail.status is Approval.PROPOSED:
                return because(f"{who} proposes a Detail of {detail.creation}", detail.text)
            return f"{who}'s Detail of {detail.creation} is {detail.status}."
        case _:
            assert_never(event)


def tell_tag(view: RpgView, event: TagEvent) -> str | None:
    who = name_in(view, event.character)
    match event:
        case TagAdded(tag=tag):
            return f"{who} gains {tag_phrase(tag)}" + (f" until the {tag.until.title()} ends." if tag.until else ".")
        case TagRemoved():
            return f"{who} loses {tag_phrase(event.tag)}."
        case TagsSuppressed():
            return f"{who} suppresses {listed(event.tags) if event.tags else 'no Tags'}."
        case PresenceChecked():
            faults = [*(f"lacks {tag}" for tag in event.missing), *(f"shows {tag}" for tag in event.offending)]
            return f"{who}'s Presence {'is accepted' if event.passed else f'is refused: it {listed(faults)}'}."
        case _:
            assert_never(event)


def tell_lore(view: RpgView, event: LoreEvent) -> str | None:
    match event:
        case LoreWritten():
            common = [lore.text for lore in event.entries.values() if lore.tier is LoreTier.COMMON]
            hidden = len(event.entries) - len(common)
            told = [because("Everyone knows", text) for text in common]
            return " ".join(told + [f"The Narrator writes {counted(hidden, 'secret')}."] * bool(hidden))
        case LoreRecalled(belief=belief):
            who = name_in(view, event.character)
            blind = "" if event.faces is None else f" ({event.lore}: {spaced(event.faces) or 'no dice'})"
            if belief is None:
                return f"{who} thinks back{blind}."
            return because(f"{who} {'recalls' if belief.believed else 'knows this to be false'}{blind}", belief.text)
        case _:
            assert_never(event)
