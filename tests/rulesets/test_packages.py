"""A package's ruleset is checked as it loads, and needs nothing but its own game."""

import json
import subprocess
import sys
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest

from api.openapi.document import document_of
from api.routes import all_operations
from events.codec import encode
from service.rules.registry import ENTRY_POINTS, Packages, ruleset_named
from service.rules.testing import OfflineGame, shared_checks
from tests.support.refusals import ROOT

PIG = (ROOT / "docs/example-ruleset/chronicler_pig.py").read_text()
WITH_SETTINGS = {
    "class Pig(kit.Table, frozen=True, kw_only=True):": """
class Settings(kit.Settings, frozen=True):
    goal: int = 100

class Pig(kit.Table, frozen=True, kw_only=True):
    settings: Settings = Settings()"""
}

ROLL = '"""Roll a die into your pot."""\n\n    character: kit.Name'
DIE = '    (face,) = context.dice.roll("pool", 1, entered=command.dice)\n'
EXAMPLES = [
    ("ana", {"type": "pig.join", "id": "mira", "name": "Mira"}),
    ("ana", {"type": "pig.roll", "character": "Mira"}),
]


def with_field(line, after=ROLL):
    return {after: f"{after}\n    {line}"}


def with_setting(line):
    return {old: new.replace("goal: int = 100", line) for old, new in WITH_SETTINGS.items()}


@pytest.fixture
def load(monkeypatch):
    """Load the example with some of its text replaced, from a module whose name says nothing of its id."""

    def loaded(changes):
        source, module = PIG, ModuleType("some_module")
        for old, new in changes.items():
            assert old in source
            source = source.replace(old, new)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        return Packages([EntryPoint("a_game", "some_module:RULESET", ENTRY_POINTS)])

    return loaded


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({'ruleset="pig"': 'ruleset="Pig Dice"'}, "Change the id 'Pig Dice'"),
        ({'"pig': '"valoria'}, "The id `valoria` is taken"),
        ({'tag="pig.bank"': 'tag="bank"'}, 'tag="pig.bank"'),
        ({'tag="pig.banked"': 'tag="pig.rolled"'}, '"pig.rolled" is listed 2 times'),
        ({"events=[Joined,": "events=[Join,"}, "extends `Event`"),
        ({"version=2": "version=0"}, "Make `version` a whole number"),
        ({"sheets: dict[str, Player]": "players: dict[str, Player]"}, "Give PigView the field `sheets"),
        ({"Player(kit.Sheet": "Player(kit.Record"}, "needs an `id` and a `name`"),
        ({'tag="pig.bank"': 'tag="pig.player"'}, "would both be the schema PigPlayer"),
        ({"PigView(sheets=table.players)": "table"}, "Make `view` return a PigView"),
        ({"blank=Pig()": "blank=Pig"}, "Make `blank` an instance"),
        ({"{409: {": '{"409": {'}, "Declare `refusals` by status"),
        ({"narrate=narrate": 'narrate=narrate, secret_content=frozenset({"traps"})'}, "`secret_content` names `traps`"),
        ({"RULESET = ": "RULESET = 7; OTHER = "}, "Name a `Ruleset`"),
        ({"RULESET = ": "OTHER = "}, "has no attribute 'RULESET'"),
        (
            with_field('visibility: kit.Visibility = "public"'),
            "The default of Roll.visibility is 'public', which is not of its type. Write `Visibility.PUBLIC`.",
        ),
        (with_field('visibility: str = "public"'), "Roll.visibility says who sees the act"),
        (with_field("visibility: kit.Visibility | None = None"), "Roll.visibility says who sees the act"),
        (with_field("boast: kit.Name = None"), "Roll.boast is None, which its type does not allow"),
        (with_field("times: kit.Positive = 0"), "Roll.times is 0, which its type does not allow: Expected `int` >= 1"),
        (with_field('seen_by: tuple[kit.Role, ...] = ("gm",)'), "Roll.seen_by is ('gm',), which is not of its type"),
        (with_field("extra: tuple[int, ...] = []", "    gain: int"), "Rolled.extra is [], which is not of its type"),
        (with_field('role: kit.Role = "gm"', "    score: int = 0"), "Player.role is 'gm'"),
        (with_setting('first: kit.Role = "gm"'), "Settings.first is 'gm', which is not of its type. Write `Role.GM`."),
        (with_setting("goal: int = True"), "Expected `int`, got `bool`"),
        (
            with_setting("first: kit.Role = kit.Role.GM") | {"blank=Pig()": 'blank=Pig(settings=Settings(first="gm"))'},
            "The value of blank.settings is",
        ),
    ],
)
def test_a_package_at_fault_is_skipped_with_what_to_change(load, changes, advice):
    packages = load(changes)

    assert packages.rulesets == {}
    assert [(one.entry_point, advice in one.reason) for one in packages.skipped] == [
        ("a_game = some_module:RULESET", True)
    ], packages.skipped


@pytest.mark.parametrize(("changes", "settings"), [({}, "PlainSettings"), (WITH_SETTINGS, "PigSettings")])
def test_its_types_are_described_under_its_id_and_its_view_need_not_repeat_its_settings(load, changes, settings):
    rulesets = [ruleset_named("chronicle"), load(changes).rulesets["pig"]]

    schemas = json.loads(encode(document_of(all_operations(), rulesets)))["components"]["schemas"]

    assert schemas["PigState"]["properties"]["settings"] == {"$ref": f"#/components/schemas/{settings}"}
    assert {"PigPlayer", "PigRoll", "PigRolled"} <= set(schemas)
    assert "`empty_pot`: There is nothing" in schemas["RefusedProblem"]["properties"]["code"]["description"]


def test_the_shared_checks_need_no_bot_and_no_examples(load):
    test = shared_checks(load(WITH_SETTINGS).rulesets["pig"], games=1, acts=20)

    checks = [check for check in test.pytestmark[0].args[1] if not check.endswith(("1", "2", "3"))]

    assert "pig-a_view_fits_its_type" in checks
    for check in checks:
        test(check)


def test_a_code_that_is_not_declared_fails_a_test(load):
    game = OfflineGame(load({'Moot("empty_pot"': 'Moot("bare_pot"'}).rulesets["pig"])
    game.play("pig.join", id="mira", name="Mira")

    with pytest.raises(AssertionError, match="`bare_pot` is not declared"):
        game.play("pig.bank", character="mira")


def run_check(ruleset, name, acts=60):
    shared_checks(ruleset, examples=EXAMPLES, games=1, acts=acts)(f"pig-{name}")


@pytest.mark.parametrize("when", ["face == 1", "face < 7"])
def test_a_refusal_after_a_die_fails_the_shared_checks_by_name(load, when):
    pig = load({DIE: f'{DIE}    if {when}:\n        raise kit.Moot("empty_pot", "Spilt.")\n'}).rulesets["pig"]

    with pytest.raises(AssertionError, match="`decide` refused with `empty_pot` after rolling"):
        run_check(pig, "every_state_is_within_bounds")


def test_it_does_so_even_if_no_game_threw_that_die(load):
    rare = '    if context.dice.roll("fate", 2) == (1, 1):\n        raise kit.Moot("empty_pot", "Spilt.")\n'
    pig = load({DIE: DIE + rare}).rulesets["pig"]
    run_check(pig, "every_state_is_within_bounds", acts=10)

    with pytest.raises(AssertionError, match="after rolling"):
        run_check(pig, "no_roll_is_refused_however_its_dice_fall", acts=10)


@pytest.mark.parametrize(
    ("changes", "flaw"),
    [
        (
            with_field("visibility: kit.Visibility = kit.Visibility.PUBLIC")
            | {"character=player.id)": 'character=player.id, visibility="public")'},
            "disagree about `via`",
        ),
        (
            {"narrate=narrate": "narrate=narrate, redact_event=lambda _, event, __: kit.replace(event, character='x')"},
            "disagree about `events`",
        ),
    ],
)
def test_a_log_that_would_fail_verify_fails_the_shared_checks(load, changes, flaw):
    with pytest.raises(AssertionError, match=f"The export of gm fails `verify`.*{flaw}"):
        run_check(load(changes).rulesets["pig"], "an_export_passes_verify-0")


def test_the_test_kit_imports_without_the_libraries_that_only_tests_need():
    without = (
        "import sys; sys.modules['jsonpatch'] = None; import service.rules.testing; print('pytest' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", without], cwd=ROOT, capture_output=True).stdout == b"False\n"
