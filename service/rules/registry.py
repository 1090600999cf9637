"""The one place that knows which rulesets there are: our own folders, and the packages that are installed."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import NamedTuple

from events.reading import nearest
from events.refusals import Malformed, NotFound, Unavailable
from service.rules.faults import require_sound
from service.rules.ruleset import AnyRuleset

ENTRY_POINTS = "chronicler.rulesets"
# The order is that of the API's listings and unions, so these stay first.
_FIRST = ("chronicle", "valoria", "chronicles_rpg")
_FOLDERS = {folder.name for folder in files("service.rules").iterdir() if (folder / "ruleset.py").is_file()}
# Our own rulesets. Each is loaded when it is first needed, from `service.rules.<id>.ruleset`.
RULESET_IDS = (*_FIRST, *sorted(_FOLDERS.difference(_FIRST)))


class Skipped(NamedTuple):
    """A package's ruleset that is not served, and why."""

    entry_point: str
    reason: str


class Packages:
    """The rulesets that these entry points name. One that is at fault is left out, and spoils nothing else."""

    def __init__(self, points: list[EntryPoint]) -> None:
        self.rulesets: dict[str, AnyRuleset] = {}
        self.skipped: list[Skipped] = []
        self._origins: dict[str, str] = {}
        # Sorted, so that every node settles a clash of ids in the same way.
        for point in sorted(points, key=lambda point: (point.name, point.value)):
            origin = f"{point.name} = {point.value}"
            try:
                self._add(point.load(), origin)
            except (Exception, SystemExit) as error:
                self.skipped.append(Skipped(origin, f"{type(error).__name__}: {error}"))

    def skip(self, id_: str, reason: str) -> None:
        """For a fault that shows only once the ruleset is put beside the others."""
        if self.rulesets.pop(id_, None):
            self.skipped.append(Skipped(self._origins[id_], reason))

    def _add(self, ruleset: AnyRuleset, origin: str) -> None:
        require_sound(ruleset)
        if ruleset.id in RULESET_IDS or ruleset.id in self.rulesets:
            holder = self._origins.get(ruleset.id, "Chronicler itself")
            raise ValueError(f"The id `{ruleset.id}` is taken, by {holder}. Choose another.")
        self.rulesets[ruleset.id] = ruleset
        self._origins[ruleset.id] = origin


@cache
def packages() -> Packages:
    return Packages(list(entry_points(group=ENTRY_POINTS)))


def is_installed(id_: str) -> bool:
    return id_ in RULESET_IDS or id_ in packages().rulesets


def ruleset_named(id_: str) -> AnyRuleset:
    """For an id that a client gave."""
    if id_ in RULESET_IDS:
        return _our_own(id_)
    if id_ not in packages().rulesets:
        known = (*RULESET_IDS, *packages().rulesets)
        closest = nearest(id_, known)
        hint = f"Did you mean `{closest}`?" if closest else f"Known: {', '.join(known)}."
        raise NotFound("unknown_ruleset", f"There is no ruleset {id_[:200]!r}. {hint}")
    return packages().rulesets[id_]


def ruleset_in_field(id_: str) -> AnyRuleset:
    """For the `ruleset` field of a body or a query, where an unknown id is a 422 and not a 404."""
    try:
        return ruleset_named(id_)
    except NotFound as unknown:
        raise Malformed("invalid_field", unknown.detail, field="ruleset") from None


def ruleset_of_game(id_: str) -> AnyRuleset:
    """For the id in a stored game. If it is unknown the fault is the server's, and the game is still whole."""
    if not is_installed(id_):
        detail = f"This game is played by the ruleset `{id_}`, which this server does not have or could not load."
        raise Unavailable("missing_ruleset", detail)
    return ruleset_named(id_)


def all_rulesets() -> list[AnyRuleset]:
    return [*map(_our_own, RULESET_IDS), *packages().rulesets.values()]


@cache
def _our_own(id_: str) -> AnyRuleset:
    ruleset: AnyRuleset = import_module(f"service.rules.{id_}.ruleset").RULESET
    return ruleset
