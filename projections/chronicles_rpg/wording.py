"""Names and phrases for narration."""

from collections.abc import Iterable, Sequence

from events.chronicles_rpg.actions import ActionKind
from events.chronicles_rpg.content import Tag
from events.chronicles_rpg.sheets import Group, Work
from events.chronicles_rpg.words import GroupKind, Kind, TagKind, TimeType
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN, time_owed
from projections.chronicles_rpg.views import LegendView, PurseView, RpgView
from projections.lines import Die, Line, Mention, Sentence
from projections.prose import counted, listed, spaced

TWIST = "The Narrator's Twist"
_NOUNS = {"attack": "attack", "short": "Short Roll", "chance": "Chance Roll", "opposed": "Opposed Roll"}


def name_in(view: RpgView, character: str | None) -> str:
    if character is None:
        return "The Narrator"
    return view.sheets[character].name if character in view.sheets else "Someone"


def names_in(view: RpgView, characters: Iterable[str]) -> str:
    return listed(name_in(view, character) for character in characters)


def action_name(view: RpgView, character: str | None, kind: ActionKind | None) -> str:
    """Mira's attack."""
    if character not in view.sheets:
        return "The Action"
    who = name_in(view, character)
    return f"The Harm to {who}" if kind == "harm" else f"{who}'s {_NOUNS.get(kind, 'Roll') if kind else 'Action'}"


def fallen(kind: Kind | None) -> str:
    return "neutralised" if kind is Kind.GOON else "broken" if kind is Kind.OBJECT else "defeated"


def group_name(view: RpgView, character: str, group: str) -> str:
    sheet = view.sheets.get(character)
    return sheet.groups[group].name if sheet and group in sheet.groups else group


def about_holder(before: str, legend: str | None, after: str) -> Sentence:
    """A sentence about a player's Legend or, with none, about the Narrator."""
    if legend is None:
        return f"{before}{'the' if before else 'The'} Narrator{after}"
    return Mention(before, legend, f"'s Legend{after}")


def showing(label: str, faces: Sequence[int], threshold: int | None = None, text: str | None = None) -> Line:
    """A sentence about dice. By default it is `label`, and then the faces."""
    dice = tuple([Die(face, success=threshold is not None and face >= threshold) for face in faces])
    return Line(text or f"{label}: {spaced(faces)}.", dice=dice, label=label)


def verdict(text: str, outcome: str, good: bool) -> Line:
    return Line(text, outcome=outcome, tone="good" if good else "bad")


def dice_of(group: Group) -> str:
    talent = group.kind is GroupKind.TALENT
    dice = f"O{group.dice}/E{group.extraordinary}" if talent else counted(group.dice, "die", "dice")
    return dice + (f" with {group.harm} Harm" if group.harm else "")


def tag_phrase(tag: Tag) -> str:
    return f"the {'' if tag.kind is TagKind.PLAIN else f'{tag.kind.title()} '}Tag {tag.word}"


def duration(amount: int, time: TimeType) -> str:
    return counted(amount, time.title().removesuffix("s"))


def time_left(work: Work) -> str:
    """In the largest unit that says it exactly."""
    owed = time_owed(work)
    if work.time not in MINUTES_IN:
        return duration(owed, work.time)
    units = [unit for unit, minutes in MINUTES_IN.items() if owed % minutes == 0 and minutes <= MINUTES_IN[work.time]]
    return duration(owed // MINUTES_IN[units[-1]], units[-1])


def value_phrase(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return spaced(value) or "none"
    return "none" if value is None else str(value)


def _purse_phrase(purse: PurseView, name: str) -> str:
    stolen = sum(purse.stolen.values())
    return f"{purse.available} of {purse.max} {name}" + (f" ({stolen} Stolen)" if stolen else "")


def holdings(legend: LegendView) -> str:
    *means, _, _ = legend_parts(legend)
    seals = [counted(len(legend.seals), "Seal")] if legend.seals else []
    return listed([*means, *seals]) + _owing(legend.owed)


def chronicle_standing(view: RpgView) -> str:
    chapter, twists, surge, _ = chronicle_parts(view)
    return f"{chapter}, with {twists} and {surge}{_owing(view.owed)}"


def legend_parts(legend: LegendView) -> tuple[str, ...]:
    counts = (counted(legend.chapters, "Chapter"), counted(legend.deeds, "Deed"), f"{legend.familiarity} Familiarity")
    spotlight = _purse_phrase(legend.spotlight, "Spotlight")
    return (*counts, spotlight, _seals_phrase(legend), _owing(legend.owed).removeprefix(", ") or "owing nothing")


def _seals_phrase(legend: LegendView) -> str:
    sealed = sum(seal.amount for seal in legend.seals.values())
    return f"{counted(len(legend.seals), 'Seal')} of {sealed}" if legend.seals else "no Seals"


def chronicle_parts(view: RpgView) -> tuple[str, ...]:
    chapter = f"Chapter {view.chapter}" + (f" of {view.last_chapter}" if view.last_chapter else "")
    means = (counted(view.twists, "Twist"), _purse_phrase(view.surge, "Surge"))
    return (chapter + " (ended)" * view.ended, *means, _owing(view.owed).removeprefix(", ") or "owing nothing")


def resource_names(resource: str) -> tuple[str, str]:
    """For one, and for several."""
    name = resource.title()
    return name, f"{name}s" if resource in ("chapter", "deed", "twist") else name


def _owing(owed: dict[str, int]) -> str:
    amounts = [counted(amount, *resource_names(resource)) for resource, amount in owed.items()]
    return f", owing {listed(amounts)}" if amounts else ""
