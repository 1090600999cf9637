"""Each character gets one blind Roll to know a piece of Lore, or to see through a Misconception."""

import re
from collections.abc import Iterator

from events.chronicles_rpg.content import Lore
from events.chronicles_rpg.lore import Belief, LoreRecalled, LoreWritten, RecallLore, WriteLore
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import LoreTier, Talent, Tier
from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import dice_for
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_among
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, legend_of, missing_field
from service.rules.context import Context
from service.rules.ruleset import Rule

_MARKS = {
    "[[": ("]]", LoreTier.EXTRAORDINARY, False),
    "[": ("]", LoreTier.ORDINARY, False),
    "{{": ("}}", LoreTier.EXTRAORDINARY, True),
    "{": ("}", LoreTier.ORDINARY, True),
}
_MARK = re.compile(r"\*\*(\[\[?|\{\{?|\]\]?|\}\}?)\*\*")
# A bracket that touches asterisks, yet is no mark, is most likely a mistyped one.
_STRAY = re.compile(r"\*[\[\]{}]|[\[\]{}]\*")
_CUT = "\0"


def parse_lore(id_: str, text: str) -> dict[str, Lore]:
    """Markup that does not pair up is refused: guessing could publish a secret as Common Lore."""
    pieces = _MARK.split(text)
    if len(pieces) % 4 != 1 or any(_STRAY.search(piece) for piece in pieces[::2]):
        raise _bad_markup()
    entries = {}
    for number, (opening, passage, closing) in enumerate(zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True), 1):
        if opening not in _MARKS or closing != _MARKS[opening][0] or not passage.strip():
            raise _bad_markup()
        entries[f"{id_}.{number}"] = Lore(passage.strip(), *_MARKS[opening][1:])
    # The words around a secret would give its shape away, so only lines without one are Common.
    common = "\n".join(
        line.strip() for line in _CUT.join(pieces[::4]).splitlines() if line.strip() and _CUT not in line
    )
    return {id_: Lore(common, LoreTier.COMMON), **entries} if common else entries


def _bad_markup() -> Malformed:
    return bad_field("text", "Each passage needs words between matching marks, such as **[** and **]**, unnested.")


def admit_write_lore(table: RpgTable, command: WriteLore, asker: Asker) -> WriteLore:
    parse_lore(command.id, command.text)
    return command


def write_lore(table: RpgTable, command: WriteLore, context: Context[RpgTable]) -> Iterator[Event]:
    yield LoreWritten(command.id, parse_lore(command.id, command.text))


def _untried(table: RpgTable, sheet: Sheet, id_: str) -> Lore:
    legend_of(sheet)
    lore = by_id(table.content.lore | table.lore, id_, "Lore")
    if lore.tier is LoreTier.COMMON:
        raise Moot("common_lore", "Everyone knows Common Lore without a Roll.")
    if (recall := table.recalls.get(sheet.id, {}).get(id_)) and recall.tried:
        raise Refusal("already_tried", f"{sheet.name} has had their one Roll on that.")
    return lore


def admit_recall_lore(table: RpgTable, command: RecallLore, asker: Asker) -> RecallLore:
    sheet = table.named(command.character)
    if command.lore is None:
        raise missing_field("lore", "the id of the Lore or Misconception")
    id_ = find_among(table.content.lore | table.lore, command.lore, lambda id_: (id_,), "Lore")
    _untried(table, sheet, id_)
    return RecallLore(sheet.id, id_)


def recall_lore(table: RpgTable, command: RecallLore, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    legend_of(sheet)
    lore = (table.content.lore | table.lore).get(command.lore or "")
    if lore is None:
        # A ruling has taken the Lore away. Were this act to drop out, players could tell which Lore it was about.
        yield LoreRecalled(sheet.id, None, command.lore, ())
        return
    tier = Tier.EXTRAORDINARY if lore.tier is LoreTier.EXTRAORDINARY else Tier.ORDINARY
    dice = dice_for(sheet, Talent.KNOWLEDGE, tier, None)
    faces = context.dice.roll("lore", min(dice, 1) if sheet.crisis else dice, secret=True)
    passed = max(faces, default=0) >= context.now.settings.default_threshold
    believed = passed != lore.misconception
    yield LoreRecalled(sheet.id, Belief(lore.text, believed) if believed or passed else None, command.lore, faces)


RULES = (
    Rule(WriteLore, admit_write_lore, write_lore, gm_only=True),
    Rule(RecallLore, admit_recall_lore, recall_lore, gm_only=True),
)
