"""What an erasure finds in a game, and what it leaves."""

import re
from random import Random

import pytest

from events.codec import encode
from events.messages import type_of
from events.refusals import Refusal
from service.audit.format import BadExport
from service.engine.erasure.strings import as_json, rewritten, strings_in
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from service.rules.testing.offline import run
from tests.service.audit.test_rules import run as verify
from tests.support.erasing import erase
from tests.support.exports import edited, export_of, forged, verified
from tests.support.rulings import make_random_ruling
from tests.support.service import MIRA

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits", "accept": True}
PROSE = ("text", "reason", "stakes", "summary", "title", "concept", "description", "name", "label")


@pytest.fixture
def table():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    return game


def everything(game):
    return encode([export_of(game), game.acts(history="corrected"), game.log.snapshots, game.table]).decode()


def code_of(game, act, by="gm"):
    with pytest.raises(Refusal) as refused:
        erase(game, act, by)
    return refused.value.code


def marked_game(ruleset):
    """Bot play with rulings, in which the first two commands of each type carry a marker in each prose field."""
    game, rng, marks, kinds = OfflineGame(ruleset), Random(0), {}, []
    apply = game.apply

    def marking(command, by="gm"):
        written, mark = as_json(command), f"Marker{game.head + 1}x"
        prose = {path: f"{mark} {text}" for path, text in strings_in(written) if path[-1] in PROSE}
        if prose and kinds.count(written["type"]) < 2 and not {"command", "ruling", "content", "sheet"} & set(written):
            step = apply(rewritten(written, prose), by)
            marks[step.act.number] = mark
            kinds.append(type_of(step.act.command))
            return step
        step = apply(command, by)
        # Words that are sent again, in another act's place or on a sheet, count as typed anew, and so would stay.
        for number in re.findall(r"Marker(\d+)x", str([written.get("command"), written.get("sheet")])):
            if int(number) != written.get("act"):
                marks.pop(int(number), None)
        return step

    game.apply = marking
    while game.head < 130:
        make_random_ruling(game, rng) if game.head > 30 and rng.random() < 0.08 else game.bot_move(rng)
    return game, marks


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_no_marker_outlives_its_erasure_and_nothing_else_changes(ruleset):
    game, marks = marked_game(ruleset)
    before = [(entry.link.hash, entry.link.digest, entry.act.draws) for entry in game.log.rows]
    # Lore's markup decides its layers, so a placeholder in its place is another outcome.
    marks = {
        number: mark for number, mark in marks.items() if "lore" not in type_of(game.log.rows[number - 1].act.command)
    }

    for number in marks:
        erase(game, number)

    assert len(marks) > 3
    assert set(re.findall(r"Marker\d+x", everything(game))) & set(marks.values()) == set()
    assert [(entry.link.hash, entry.link.digest, entry.act.draws) for entry in game.log.rows[: len(before)]] == before
    assert set(marks) <= verified(export_of(game, None)).scrubs.vouched_by.keys()
    assert verify(export_of(game), "--rules").exit_code == 0, verify(export_of(game), "--rules").output
    game.log.snapshots.clear()
    assert run(game.history.state(game.head, game.head)) == game.table


def test_a_note_goes_with_its_amendments_and_reveals_and_the_same_words_typed_again_stay(table):
    note = table.play("note", "ana", text="12 Elm Street", visibility="private")["number"]
    table.play("reveal", "ana", act=note)
    table.play(
        "request_ruling", "ana", ruling={"type": "amend", "act": note, "command": {"type": "note", "text": "13 Elm"}}
    )
    table.play("amend", act=note, command={"type": "note", "text": "14 Elm Street"}, reason="A slip")
    table.play("undo", acts=[note])
    table.play("redo", ruling=table.head)
    again = table.play("note", "ben", text="12 Elm Street")["number"]

    assert again not in erase(table, note, "ana")

    assert [act["number"] for act in table.acts() if "Elm" in str(act)] == [again]
    assert table.acts()[note - 1]["command"]["text"] == "[erased]"
    assert "A slip" in everything(table)


def test_a_trait_goes_from_the_rolls_that_used_it_but_not_from_another_hero_and_play_goes_on(table):
    trait, mira = MIRA["traits"][0], table.head
    table.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren", "owner": "ben"})
    hers = table.play(**ROLL, traits=[trait])["number"]
    his = table.play(**ROLL | {"character": "oren"}, traits=[trait])["number"]

    assert erase(table, mira) == [mira, hers]

    sheets = table.state()["sheets"]
    assert (len(set(sheets["mira"]["traits"])), sheets["oren"]["traits"]) == (3, MIRA["traits"])
    assert table.acts()[hers - 1]["command"]["traits"] == sheets["mira"]["traits"][:1]
    assert table.acts()[his - 1]["command"]["traits"] == [trait]
    table.play("amend", act=hers, command=ROLL | {"traits": sheets["mira"]["traits"][1:2]})


def test_an_id_made_from_a_name_stays_through_later_rulings(table):
    blow = table.play("chronicle.take_damage", character="mira", amount=1)["number"]
    given = table.play("chronicle.give_item", character="mira", item={"kind": "item", "name": "rope"})["number"]
    table.play("chronicle.remove_item", character="mira", item="rope")

    erase(table, given)

    assert table.acts()[given]["command"]["item"] == "rope"
    plan = table.preview("undo", acts=[blow])
    assert plan["broken"] == plan["moot"] == plan["restated"] == []


def test_a_request_takes_its_approval_with_it_and_a_dice_roll_its_label_and_names(table):
    rolled = table.play("roll_dice", "ana", expression="2d6[Elmfire] Elm Street")["number"]
    asked = {"type": "insert", "before": rolled, "command": {"type": "roll_dice", "expression": "d6 Oak Lane"}}
    request = table.play("request_ruling", "ana", ruling=asked | {"reason": "Oak Row"}, reason="Oak Road")["number"]
    table.play("answer", prompt=table.state()["prompts"][0]["id"], option="approve")

    erase(table, rolled)
    assert ("Elm" in everything(table), "Oak Lane" in everything(table)) == (False, True)
    erase(table, request)
    assert "Oak" not in everything(table)
    assert verify(export_of(table), "--rules").exit_code == 0


def test_a_request_that_a_ruling_brought_back_loses_its_words_and_its_copies(table):
    note = table.play("note", text="Hello")["number"]
    asked = {"type": "amend", "act": note, "command": {"type": "note", "text": "Elm Street"}}
    request = table.play("request_ruling", "ana", ruling=asked, reason="Oak Lane")["number"]
    table.play("redo", ruling=table.play("undo", acts=[request])["number"])

    erase(table, note)
    assert ("Elm" in everything(table), "Oak" in everything(table)) == (False, True)
    erase(table, request)
    assert "Oak" not in everything(table)
    assert verify(export_of(table), "--rules").exit_code == 0


def test_a_freeform_name_tag_and_label_go_from_the_state_and_later_acts_and_keys_stay():
    game = OfflineGame("freeform")
    made = game.play("freeform.create_character", id="m", name="Elm", tracks={"hp": {"max": 9}}, values={"dex": 2})
    tagged = game.play("freeform.add_tag", character="Elm", tag="Oak Lane")
    rolled = game.play("freeform.roll", character="Elm", expression="d20[Ash] + @dex Fir Road")
    blow = game.play("freeform.adjust", character="Elm", track="hp", to=8)
    game.play("freeform.remove_tag", character="Elm", tag="oak lane")
    game.play("redo", ruling=game.play("undo", acts=[tagged["number"], blow["number"]])["number"])

    for act in (made, tagged, rolled):
        erase(game, act["number"])

    assert re.findall(r"(?i)\b(?:Elm|Oak|Ash|Fir)\b", everything(game)) == []
    sheet = game.state()["sheets"]["m"]
    assert (sheet["tracks"]["hp"]["value"], sheet["values"]) == (8, {"dex": 2})
    assert verify(export_of(game), "--rules").exit_code == 0


def test_a_name_goes_from_what_a_ruling_tells_the_gm_and_from_prepared_enemies(table):
    mira = table.head
    blow = table.play("chronicle.take_damage", character="mira", amount=1)["number"]
    table.play("chronicle.edit_sheet", character="mira", hp=2)
    assert "Mira" in str(table.play("undo", acts=[blow])["events"][0]["masking"])
    prepared = table.play("chronicle.add_enemy", bestiary="cutthroat", name="Elm", count=2, visibility="blind")[
        "number"
    ]
    table.play("reveal", act=prepared)

    erase(table, mira)
    erase(table, prepared)

    assert not re.search("Mira|Elm", everything(table))


def test_nobody_but_the_gm_learns_that_a_secret_act_held_a_copy(table):
    mira = table.head
    blind = table.play(**ROLL, traits=MIRA["traits"][:1], visibility="blind")["number"]
    line = export_of(table, "ben")[blind]

    assert blind in erase(table, mira)

    assert export_of(table, "ben")[blind] == line
    assert list(verified(export_of(table, "ben")).scrubs.vouched_by) == [mira]
    assert list(verified(export_of(table)).scrubs.vouched_by) == [mira, blind]


def test_what_cannot_be_erased_is_refused(table):
    table.play(
        "chronicle.create_hero",
        **MIRA | {"id": "o", "name": "Oren", "bonds": [{"text": "A friend", "character": "Ilse"}]},
    )
    ilse = table.play("chronicle.create_hero", **MIRA | {"id": "i", "name": "Ilse"})["number"]
    blow = table.play("chronicle.take_damage", character="i", amount=1)["number"]
    note = table.play("note", "ana", text="Mine")["number"]
    rolled = table.play(**ROLL, by="ana", stakes="Hers")["number"]

    assert [code_of(table, act) for act in (1, ilse, blow, 99)] == ["cannot_erase"] * 3 + ["no_such_act"]
    assert (code_of(table, note, "ben"), code_of(table, rolled, "ana")) == ("not_your_act", "gm_only")


def test_verify_lists_a_scrubbed_act_and_refuses_one_that_nothing_vouches_for(table):
    note = table.play("note", text="Words")["number"]
    plain = export_of(table)
    erase(table, note)
    lines = export_of(table)
    reworded = forged(lines, note, lambda act: act["command"].update(text="Others"))[note]

    assert f"Scrubbed:  act {note}" in verify(lines).output
    assert verify(lines, "--strict").exit_code == 1
    for lie in (
        edited([plain[0] | {"version": 2}, *plain[1:]], note, scrubbed=True),
        edited(lines, note, **reworded | {"digest": lines[note]["digest"], "hash": lines[note]["hash"]}),
    ):
        with pytest.raises(BadExport, match="no erasure or fork vouches"):
            verified(lie)


def test_a_preview_shows_the_erasure_or_its_refusal_and_changes_nothing(table):
    preview = table.preview("erase_text", act=table.head)

    assert {"op": "replace", "path": "/sheets/mira/name", "value": "[erased]"} in preview["patch"]
    assert table.state()["sheets"]["mira"]["name"] == "Mira"
    with pytest.raises(Refusal, match="not a note of yours"):
        table.preview("erase_text", "ana", act=table.head)
