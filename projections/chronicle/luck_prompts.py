"""The question after a roll: how it stands, and what one Luck would make of it."""

from functools import lru_cache

from events.chronicle.luck import SpendLuck
from events.chronicle.rolls import AcceptRoll, Casting, Guard, Rolled
from events.chronicle.words import Difficulty, RollOutcome
from projections.chronicle.damage import defence
from projections.chronicle.odds import hits_in, outcome_of, school_rule
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import DEEDS
from projections.prose import counted
from projections.views import Option, Prompt


def luck_prompt(table: ChronicleTable, roll: Rolled) -> Prompt:
    hero, purpose = table.heroes[roll.character], roll.purpose
    losses = None
    if isinstance(purpose, Guard):
        losses = tuple([defence(table, hero.id, purpose, roll.successes + luck).damage for luck in (0, 1)])
    return _prompt(roll, hero.name, hero.luck > 0, table.answerers(hero.owner), losses)


# The commonest prompt, which stays open through other heroes' acts and is shown to every listener.
@lru_cache(maxsize=4096)
def _prompt(
    roll: Rolled, name: str, has_luck: bool, members: tuple[str, ...], losses: tuple[int, ...] | None
) -> Prompt:
    if losses:
        stands, kept = f"lets {losses[0]} damage through", f"Accept {losses[0]} damage"
        change = f"take {losses[1]} damage, not {losses[0]}" if losses[1] < losses[0] else None
        waste = "it changes nothing"
    else:
        outcome = str(roll.outcome).title()
        stands, kept = f"is a {outcome} with {counted(roll.successes, 'success', 'successes')}", f"Accept the {outcome}"
        change, waste = _change(roll), f"it is still a {outcome}"
    accept = Option("accept", kept, AcceptRoll(roll.roll), default=True)
    spend = Option("spend", f"Spend 1 Luck: {change or waste}", SpendLuck(roll.roll))
    options: tuple[Option, ...]
    if not has_luck:
        options, question = (accept,), "No Luck is left. Accept it?"
    elif change:
        options, question = (spend, accept), "Spend 1 Luck for another success?"
    else:
        options, question = (accept, spend), "Luck would change nothing. Accept it?"
    text = f"{name}'s {DEEDS[roll.kind]} ({roll.stat.title()}) {stands}. {question}"
    return Prompt(
        id=f"{roll.roll}.luck", kind="luck", character=roll.character, members=members, text=text, options=options
    )


def _change(roll: Rolled) -> str | None:
    purpose, hits = roll.purpose, hits_in(roll.faces, roll.success_on) + 1
    needs, multiplier = school_rule(purpose)
    lucky = outcome_of(hits, roll.difficulty or Difficulty.STANDARD, needs, multiplier)
    if lucky is not roll.outcome:
        return f"the {str(roll.outcome).title()} becomes a {lucky.title()}"
    if lucky is not RollOutcome.MISS and purpose and not isinstance(purpose, Guard):
        if purpose.damage:
            return f"{purpose.damage * multiplier} more damage"
        if isinstance(purpose, Casting) and purpose.heals:
            return f"up to {purpose.heals * multiplier} more HP healed"
    return None
