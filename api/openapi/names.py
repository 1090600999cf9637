"""The names of schemas. Generated clients use them as type names, so a name is as fixed as a route."""

import re
from inspect import cleandoc

from msgspec import Struct

from events.messages import Command, Event
from service.rules.registry import RULESET_IDS
from service.rules.type_names import pascal, prefixed

# Where the name in the code would mean too little, or something else, to a client's author.
RENAMED = {
    "events.act.Act": "StoredAct",
    "events.common.Settings": "PlainSettings",
    "projections.sheets.Sheet": "PlainSheet",
    "events.dice.Source": "DiceSource",
    "events.pools.Part": "PoolPart",
    "events.rulings.Change": "RevisionChange",
    "projections.showing.patch.Operation": "PatchOperation",
    "projections.showing.acts.ShownAct": "Act",
    "projections.views.Input": "OptionInput",
    "service.engine.previews.Plan": "RulingPlan",
    "service.games.reader.HistoryKind": "History",
}


def name_of(kind: type) -> str:
    """A command or event is named after its `type`, so that renaming its class changes nothing for clients."""
    if issubclass(kind, Command | Event):
        return pascal(str(kind.__struct_config__.tag))
    if renamed := RENAMED.get(f"{kind.__module__}.{kind.__name__}"):
        return renamed
    ruleset = next((part for part in kind.__module__.split(".") if part in RULESET_IDS), "")
    return prefixed(ruleset, kind.__name__)


def input_name_of(kind: type[Struct], packaged: str | None = None) -> str:
    """A part of a command may also be part of an answer, where it is another schema: all of its fields are there."""
    is_part = (packaged or kind.__module__.startswith("events.")) and not issubclass(kind, Command)
    return (packaged or name_of(kind)) + ("Input" if is_part else "")


def prose(docstring: str | None) -> str:
    """Paragraphs, without the line breaks that fitted them into the source."""
    return re.sub(r"(?<!\n)\n(?![\n-])", " ", cleandoc(docstring or ""))
