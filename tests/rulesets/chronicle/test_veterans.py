"""A hero moves from one campaign to another."""

import pytest

from service.rules.testing import bot_game, refused
from tests.rulesets.chronicle.play import Table


def as_moved(sheet, **changes):
    return sheet | {"owner": None, "bonds": [bond | {"character": None} for bond in sheet["bonds"]]} | changes


@pytest.fixture(scope="module")
def old_game():
    """Version 1, with other settings, and a hero who has been through a lot."""
    table = Table(rules_version=1, settings={"base_hp": 30, "max_luck": 6})
    table.hero("oren", debts=[{"weight": 9}])
    mira = table.hero(
        luck=6,
        school="the_tithe",
        items=["plate", "padded_coat", "amulet", "potion", "potion"],
        talents=["haymaker"],
        bonds=[{"text": "My shield", "character": "oren"}],
        debts=[{"weight": 2, "text": "A dry well"}],
    )
    mira.gets("take_damage", amount=99)
    mira.gets("rise")
    mira.gets("add_condition", condition={"name": "Cursed", "dice": -1})
    return table.state()


def test_a_sheet_arrives_as_it_left_with_its_debts(either, old_game):
    sheet = old_game["sheets"]["mira"]

    either.does("import_sheet", sheet=sheet, owner="ben", debts=old_game["debts"])

    assert either.state()["sheets"] == {"mira": as_moved(sheet, owner="ben", luck=3)}
    assert [(debt["character"], debt["weight"], debt["text"]) for debt in either.state()["debts"]] == [
        ("mira", 2, "A dry well")
    ]
    either.does("remove_item", character="mira", item="amulet")
    assert [either.state()["sheets"]["mira"][field] for field in ("max_hp", "armour")] == [32, 1]


def test_a_second_copy_gets_an_id_and_a_scar_prompt_of_its_own(table, old_game):
    sheet = old_game["sheets"]["mira"]
    _, second = (table.does("import_sheet", sheet=sheet) for _ in range(2))
    with refused("id_taken"):
        table.does("import_sheet", sheet=sheet, id="mira")

    table.play("answer", prompt=table.state()["prompts"][1]["id"], option="write", input="A limp")

    scars = {id_: one["scars"][0]["text"] for id_, one in table.state()["sheets"].items()}
    assert scars == {"mira": None, f"c{second.number}": "A limp"}


def test_a_sheet_from_before_house_rules_is_taken(table):
    sheet = Table().hero().table.state()["sheets"]["mira"]

    table.does("import_sheet", sheet={field: value for field, value in sheet.items() if field != "base_hp"})

    assert table.state()["sheets"]["mira"] == as_moved(sheet)


def test_every_sheet_of_a_campaign_can_be_moved():
    game, table = bot_game("chronicle", 1, 300), Table(settings={"max_luck": 10})

    for at in range(20, 300, 20):
        for sheet in game.state(at=at)["sheets"].values():
            if sheet["kind"] == "hero":
                moved = table.does("import_sheet", sheet=sheet).event("hero_created")["sheet"]
                assert moved == as_moved(sheet, id=moved["id"])
    assert list(table.projection.out_of_bounds(table.table)) == []


def held(kind, count=1, **fields):
    return {"item": {"kind": kind, "name": "Thing", **fields}, "count": count, "equipped": True}


@pytest.mark.parametrize(
    "hostile",
    [
        {"kind": "enemy"},
        {"id": "Not an id"},
        {"name": " "},
        {"hp": -1},
        {"hp": 15},
        {"hp": 0},
        {"dead": True},
        {"max_hp": 99},
        {"extra_hp": 10**18},
        {"armour": 5},
        {"luck": 11},
        {"goal_step": 3},
        {"stats": {"strength": 1}},
        {"school": "the_tithe"},
        {"traits": ["x" * 201]},
        {"scars": [{"id": "a"}, {"id": "a"}]},
        {"scars": [{"id": "a", "text": ""}]},
        {"items": {"a": held("item", count=0)}},
        {"items": {"a": held("consumable")}},
        {"items": {"a": held("armour", blocks=0), "b": held("armour", blocks=0)}},
    ],
    ids=str,
)
def test_a_sheet_that_no_game_could_give_is_refused(table, hostile):
    table.hero()

    with refused("invalid_field", 422):
        table.does("import_sheet", sheet=table.state()["sheets"]["mira"] | hostile)


def test_only_the_gm_brings_a_sheet_in(table, old_game):
    with refused("gm_only"):
        table.does("import_sheet", "ana", sheet=old_game["sheets"]["mira"])


def test_from_version_2_a_veteran_wears_their_best_armour(either):
    mira = either.hero(items=["mail", "plate", "padded_coat"])

    assert mira.armour == {1: 1, 2: 3}[either.table.rules_version]


def test_the_answers_of_one_game_are_the_request_to_another(service):
    old, new = service.new_game(), service.new_game()
    old.play("chronicle.import_hero", id="mira", name="Mira", stats={}, items=["mail"], debts=[{"weight": 2}])
    sheet = old.get("/state/sheets/mira")

    new.play("chronicle.import_sheet", sheet=sheet, debts=old.get("/state/debts"), owner="ana")

    assert new.get("/state/sheets/mira") == sheet | {"owner": "ana"}
    assert [debt["weight"] for debt in new.state()["debts"]] == [2]
