"""Everything that a ruleset imports. These names stay, wherever the code behind them moves.

docs/adding-a-ruleset.md says what each is for.
"""

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.characters import NewCharacter, NewEnemies
from events.common import (
    Content,
    ContentDefined,
    Revealed,
    SessionEnded,
    SessionStarted,
    Settings,
    SettingsChanged,
    StartSession,
)
from events.dice_rolls import DiceRolled, Formula, RolledDie, RollingExpression
from events.messages import AnyCommand, AnyEvent, Command, Event, Record, Rolling, type_of, visibility_of
from events.pools import Modifier, Part, successes_in
from events.refusals import Broken, Forbidden, Malformed, Moot, Refusal
from events.upcasting import Upcasts
from events.words import ADDED, ActNumber, Amount, Difference, Face, Id, Name, Positive, Role, Text, Visibility, Word
from projections.facts import Arrival, CastBegun, CastPrice, CastSettled, DebtChange, Fact, FightTally, Flow, Outcome
from projections.highlights import Highlight, Hit, Milestone, Remark, Spent, Verdict
from projections.kept_rolls import RECENT_ACTS, KeptRoll, rolls_after, rolls_seen
from projections.labels import fitted, told_apart
from projections.lines import Die, Line, Mention, Sentence
from projections.names import by_id, find, find_among, find_id, plain
from projections.odds import chances
from projections.pointers import pointer
from projections.projection import Projection
from projections.prose import because, counted, differing, listed, sentence, signed_dice, spaced
from projections.sheets import Sheet, sheet_changes
from projections.showing.dice_rolls import roll_in_words
from projections.table import Table, without
from projections.topics import Topic, Topics
from projections.views import Input, Option, Prompt, View, Viewer, character_name, remembered
from service.rules.asking import Asker, require_room, require_unused
from service.rules.calls import (
    Call,
    call_answered,
    call_prompt,
    calls_on,
    may_overrule,
    open_call,
    require_room_for_call,
)
from service.rules.characters import admit_enemies, arrivals, id_of, with_id
from service.rules.common import as_given, no_events
from service.rules.context import Context
from service.rules.dice import Dice
from service.rules.dice_rolls import foreseen, resolved, rolled, rolled_as
from service.rules.expressions.parsing import parse
from service.rules.offers import Offer, plain_offers
from service.rules.previews import Pool, Preview
from service.rules.ruleset import BOT_GM, BOT_PLAYERS, Move, Occasion, Rule, Ruleset, declared_refusals, starter_content

__all__ = [
    "ADDED",
    "BOT_GM",
    "BOT_PLAYERS",
    "RECENT_ACTS",
    "UNSET",
    "ActNumber",
    "Amount",
    "AnyCommand",
    "AnyEvent",
    "Arrival",
    "Asker",
    "Broken",
    "Call",
    "CastBegun",
    "CastPrice",
    "CastSettled",
    "Command",
    "Content",
    "ContentDefined",
    "Context",
    "DebtChange",
    "Dice",
    "DiceRolled",
    "Die",
    "Difference",
    "Event",
    "Face",
    "Fact",
    "FightTally",
    "Flow",
    "Forbidden",
    "Formula",
    "Highlight",
    "Hit",
    "Id",
    "Input",
    "KeptRoll",
    "Line",
    "Malformed",
    "Mention",
    "Meta",
    "Milestone",
    "Modifier",
    "Moot",
    "Move",
    "Name",
    "NewCharacter",
    "NewEnemies",
    "Occasion",
    "Offer",
    "Option",
    "Outcome",
    "Part",
    "Pool",
    "Positive",
    "Preview",
    "Projection",
    "Prompt",
    "Record",
    "Refusal",
    "Remark",
    "Revealed",
    "Role",
    "RolledDie",
    "Rolling",
    "RollingExpression",
    "Rule",
    "Ruleset",
    "Sentence",
    "SessionEnded",
    "SessionStarted",
    "Settings",
    "SettingsChanged",
    "Sheet",
    "Spent",
    "StartSession",
    "Table",
    "Text",
    "Topic",
    "Topics",
    "UnsetType",
    "Upcasts",
    "Verdict",
    "View",
    "Viewer",
    "Visibility",
    "Word",
    "admit_enemies",
    "arrivals",
    "as_given",
    "because",
    "by_id",
    "call_answered",
    "call_prompt",
    "calls_on",
    "chances",
    "character_name",
    "counted",
    "declared_refusals",
    "differing",
    "find",
    "find_among",
    "find_id",
    "fitted",
    "foreseen",
    "id_of",
    "listed",
    "may_overrule",
    "no_events",
    "open_call",
    "parse",
    "plain",
    "plain_offers",
    "pointer",
    "remembered",
    "replace",
    "require_room",
    "require_room_for_call",
    "require_unused",
    "resolved",
    "roll_in_words",
    "rolled",
    "rolled_as",
    "rolls_after",
    "rolls_seen",
    "sentence",
    "sheet_changes",
    "signed_dice",
    "spaced",
    "starter_content",
    "successes_in",
    "told_apart",
    "type_of",
    "visibility_of",
    "with_id",
    "without",
]
