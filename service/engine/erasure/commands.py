"""Which strings of a command are its own free text, and which are copies of words that are being erased."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, islice

from events.codec import encode
from events.common import ChangeSettings, DefineContent, EndSession, Note, StartSession
from events.dice_rolls import RollingExpression
from events.messages import Command
from events.refusals import Refusal
from service.engine.erasure.rehearsals import Rehearsal
from service.engine.erasure.strings import Json, Path, Unlike, as_json, differences, rewritten, strings_in
from service.engine.erasure.words import PLACEHOLDER, STEM
from service.rules.expressions.parsing import parse_for_dice
from service.runtime.pacing import Pace

# Dice are derived from these fields, so erasing them would break the audit.
DICE_FIELDS = ("nonce", "entropy")
EXPRESSION_FIELDS = ("expression", "entered_for")
TERM_NAME = re.compile(r"(?<=\[)[^\]]+(?=\])")
ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
MOST_VARIANTS = 64

# Says whether a string should be erased, should it prove to be free text.
Wanted = Callable[[str], bool]


async def traced(rehearsal: Rehearsal, wanted: Wanted | None) -> Json | None:
    """Put tracers for the command's `wanted` free text, and placeholders for its copies. None if nothing changes."""
    written = as_json(rehearsal.cue.command)
    command = _without_copies(rehearsal, written) if rehearsal.words.may_be_in(encode(written)) else written
    if wanted and not isinstance(rehearsal.cue.command, ChangeSettings | DefineContent):
        command = await _without_free_text(rehearsal, command, wanted)
    return None if command == written else command


async def _without_free_text(rehearsal: Rehearsal, command: Json, wanted: Wanted) -> Json:
    """A string is free text if the command is admitted with other words there, keeps them, and does the same."""
    words, pace = rehearsal.words, Pace()
    places: dict[str, list[Path]] = {}
    for path, string in strings_in(command):
        if (
            string.strip()
            and wanted(string)
            and not PLACEHOLDER.fullmatch(string)
            and _may_be_text(rehearsal, path, string)
        ):
            places.setdefault(string, []).append(path)
    for value, paths in places.items():
        # Try all places at once first: two items of one name stack, and renaming only one would change the outcome.
        for group in [paths, *([path] for path in paths if len(paths) > 1)]:
            if (changed := _probed(rehearsal, command, group, value)) is not None:
                words.add(value, names_nothing=_names_nothing(rehearsal.cue.command, group))
                command = changed
                if group is paths:
                    break
            await pace.pause()
    if isinstance(rehearsal.cue.command, RollingExpression):
        for field in filter(command.get, EXPRESSION_FIELDS):
            command = command | {field: _expression_without_words(rehearsal, command[field], wanted)}
    return command


def _names_nothing(command: Command, paths: list[Path]) -> bool:
    """Whether no rule can look these words up later. That is known only for the commands that all rulesets share."""
    if isinstance(command, RollingExpression):
        return paths == [("label",)]
    return isinstance(command, Note | StartSession | EndSession)


def _may_be_text(rehearsal: Rehearsal, path: Path, string: str) -> bool:
    command = rehearsal.cue.command
    if path[0] in DICE_FIELDS or (isinstance(command, Note) and path[0] == "to"):
        return False
    if isinstance(command, RollingExpression) and path[0] in EXPRESSION_FIELDS:
        return False
    if path[-1] not in rehearsal.ruleset.projection.character_fields:
        return True
    # Such a field may also hold the name of someone who has no sheet, which is text.
    return not (ID.fullmatch(string) or rehearsal.words.names_a_sheet(string))


def _probed(rehearsal: Rehearsal, command: Json, paths: list[Path], value: str) -> Json | None:
    tracer = rehearsal.words.tracer_for(value)
    trial = rewritten(command, dict.fromkeys(paths, tracer))
    resolved = rehearsal.admitted(rehearsal.erased, rehearsal.read(trial))
    if resolved is None or rehearsal.read(rewritten(command, dict.fromkeys(paths, f"{STEM}]"))) is None:
        return None
    kept = dict(strings_in(as_json(resolved)))
    if any(kept.get(path) != tracer for path in paths):
        return None
    if rehearsal.outcome is not None and rehearsal.goes_alike(resolved):
        return _filled_in(rehearsal, trial, as_json(resolved))
    # The string only refers to something older, such as a skill. It is not this act's text to erase.
    if encode(value).lower() in rehearsal.state_as_json:
        return None
    if rehearsal.outcome is None:
        return trial
    raise rehearsal.changes_outcome()


def _expression_without_words(rehearsal: Rehearsal, expression: str, wanted: Wanted) -> str:
    """Put tracers for the terms' names, and for the label if the expression still holds it, as a request's does."""
    words = rehearsal.words

    def traced_name(found: re.Match[str]) -> str:
        if not wanted(found[0]) or PLACEHOLDER.fullmatch(found[0]):
            return found[0]
        words.add(found[0], in_brackets=True)
        return words.tracer_for(found[0])

    with suppress(Refusal):
        label = parse_for_dice(expression).label
        if label and wanted(label) and not PLACEHOLDER.fullmatch(label) and label in expression:
            words.add(label, names_nothing=True)
            dice = expression.rpartition(label)[0].rstrip(" #")
            return f"{TERM_NAME.sub(traced_name, dice)} # {words.tracer_for(label)}"
    return TERM_NAME.sub(traced_name, expression)


def _without_copies(rehearsal: Rehearsal, command: Json) -> Json:
    """Replace only the strings that must change for the command to work as before. The others were typed anew."""
    words = rehearsal.words
    strings = [(path, string) for path, string in strings_in(command) if path[0] not in DICE_FIELDS]
    suspects = {path: new for path, string in strings if (new := words.removed_from(string)) != string}
    for paths in _subsets(list(suspects)):
        trial = rewritten(command, {path: suspects[path] for path in paths})
        resolved = rehearsal.admitted(rehearsal.erased, rehearsal.read(trial))
        if resolved is not None and rehearsal.goes_alike(resolved):
            trial = _filled_in(rehearsal, trial, as_json(resolved))
            # Admission may fill a field only if it is left out, as with the stakes of a roll that was called for.
            for field in {path[0] for path in suspects if path not in paths}:
                bare = {name: value for name, value in trial.items() if name != field}
                if resolved := rehearsal.admitted(rehearsal.erased, rehearsal.read(bare)):
                    trial = _filled_in(rehearsal, trial, as_json(resolved))
            return trial
    return command


def _subsets(paths: list[Path]) -> Iterator[tuple[Path, ...]]:
    yield from islice((subset for size in range(len(paths)) for subset in combinations(paths, size)), MOST_VARIANTS)
    yield tuple(paths)


def _filled_in(rehearsal: Rehearsal, command: Json, resolved: Json) -> Json:
    """Also take the strings that admission derives from the words, such as the numbered names of enemies."""
    present, copies = dict(strings_in(command)), {}
    for field, value in resolved.items():
        with suppress(Unlike):
            for path, _, new in differences(rehearsal.resolved.get(field), value, (field,)):
                if path is not None and path in present and rehearsal.words.is_copy(new):
                    copies[path] = new
    return rewritten(command, copies)
