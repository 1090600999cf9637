"""Everything that a ruleset imports. These names stay, wherever the code behind them moves.

docs/adding-a-ruleset.md says what each is for.
"""

from msgspec import Meta
from msgspec.structs import replace

from events.characters import NewCharacter, NewEnemies
from events.common import Content, ContentDefined, Revealed, SessionEnded, SessionStarted, Settings, SettingsChanged
from events.messages import AnyCommand, AnyEvent, Command, Event, Record, Rolling, type_of, visibility_of
from events.pools import Modifier, Part, successes_in
from events.refusals import Broken, Forbidden, Malformed, Moot, Refusal
from events.upcasting import Upcasts
from events.words import ADDED, ActNumber, Amount, Difference, Face, Id, Name, Positive, Role, Text, Visibility, Word
from projections.facts import Arrival, CastBegun, CastPrice, CastSettled, DebtChange, Fact, FightTally, Flow, Outcome
from projections.highlights import Highlight, Hit, Remark, Spent, Verdict
from projections.lines import Die, Line, Mention, Sentence
from projections.names import by_id, find, find_among, find_id, plain
from projections.odds import chances
from projections.projection import Projection
from projections.prose import because, counted, differing, listed, sentence, signed_dice, spaced
from projections.sheets import Sheet, sheet_changes
from projections.table import Table, without
from projections.topics import Topic, Topics
from projections.views import Input, Option, Prompt, View, Viewer, remembered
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
from service.rules.offers import Offer, plain_offers
from service.rules.previews import Pool, Preview
from service.rules.ruleset import BOT_GM, BOT_PLAYERS, Move, Occasion, Rule, Ruleset, declared_refusals, starter_content

__all__ = [
    "ADDED",
    "BOT_GM",
    "BOT_PLAYERS",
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
    "Die",
    "Difference",
    "Event",
    "Face",
    "Fact",
    "FightTally",
    "Flow",
    "Forbidden",
    "Highlight",
    "Hit",
    "Id",
    "Input",
    "Line",
    "Malformed",
    "Mention",
    "Meta",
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
    "Rolling",
    "Rule",
    "Ruleset",
    "Sentence",
    "SessionEnded",
    "SessionStarted",
    "Settings",
    "SettingsChanged",
    "Sheet",
    "Spent",
    "Table",
    "Text",
    "Topic",
    "Topics",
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
    "counted",
    "declared_refusals",
    "differing",
    "find",
    "find_among",
    "find_id",
    "id_of",
    "listed",
    "may_overrule",
    "no_events",
    "open_call",
    "plain",
    "plain_offers",
    "remembered",
    "replace",
    "require_room",
    "require_room_for_call",
    "require_unused",
    "sentence",
    "sheet_changes",
    "signed_dice",
    "spaced",
    "starter_content",
    "successes_in",
    "type_of",
    "visibility_of",
    "with_id",
    "without",
]
