"""A ruling says what it did."""

from service.rules.testing import OfflineGame, refused

DAMAGE = {"type": "chronicle.take_damage", "character": "mira"}


def hurt(game, amount, by="gm"):
    return game.apply(DAMAGE | {"amount": amount}, by).act.number


def note(game, text, by="gm", **fields):
    return game.play("note", by, text=text, **fields)["number"]


def test_the_quote_is_the_acts_text_in_the_corrected_log(game):
    first, _ = hurt(game, 2), hurt(game, 3)

    ruling = game.play("amend", act=first, command=DAMAGE | {"amount": 5})

    corrected = game.acts(history="corrected")[first - 1]["text"]
    assert "9/14" in corrected
    assert f'It now reads: "{corrected}"' in ruling["text"]
    assert game.acts()[-1]["text"] == ruling["text"]


def test_a_rewind_counts_what_it_retracts_though_no_sheet_changes(game):
    start = game.head
    notes = [note(game, str(number)) for number in range(4)]
    game.play("undo", acts=[notes[0]])

    assert game.preview("rewind", to=start)["text"] == f"gm rewinds to act {start}. In all, 4 acts are retracted."


def test_each_act_names_the_ruling_that_gave_it_its_present_form(game):
    first, second, _ = hurt(game, 1), hurt(game, 2), hurt(game, 3)
    later = game.head
    amendment = game.play("amend", act=first, command=DAMAGE | {"amount": 4})["number"]
    undo = game.play("undo", acts=[second])["number"]

    game.play("redo", ruling=game.play("rewind", to=later)["number"])

    for by in ("gm", None):
        marks = [(act["status"], act["ruling"]) for act in game.acts(by)[first - 1 : second]]
        assert marks == [("amended", amendment), ("undone", undo)]


def test_an_act_that_is_undone_afresh_names_the_fresh_ruling(game):
    blow = hurt(game, 1)
    game.play("redo", ruling=game.play("undo", acts=[blow])["number"])

    rewind = game.play("rewind", to=blow - 1)["number"]

    assert game.acts()[blow - 1]["ruling"] == rewind


def test_the_corrected_history_does_not_quote_words_that_were_undone(game):
    written = note(game, "The first words")
    game.play("amend", act=written, command={"type": "note", "text": "The second words"})

    game.play("undo", acts=[written])

    assert not any("words" in act["text"] for act in game.acts(history="corrected"))


def test_an_amended_expression_says_what_its_total_was_and_is(game):
    rolled = game.play("roll_dice", expression="2d6", dice=[3, 4])["number"]

    plan = game.preview("amend", act=rolled, command={"type": "roll_dice", "expression": "2d6+2"})

    assert f"The total in act {rolled} was 7, and is now 9." in plan["text"]


def test_a_vast_ruling_says_where_it_stops_telling(game):
    start = game.head
    for _ in range(600):
        note(game, "x")

    assert "are too many to tell. In all, 600 acts are retracted." in game.preview("rewind", to=start)["text"]


def test_a_refused_amendment_says_that_it_speaks_of_the_past(game):
    blow = hurt(game, 1)

    with refused("unknown_name", 409) as caught:
        game.play("amend", act=blow, command=DAMAGE | {"character": "oren", "amount": 1})

    assert caught.value.detail.startswith(f"Just before act {blow} that could not be played: ")


def test_a_typo_in_an_amendment_is_not_blamed_on_other_acts(game):
    with refused("unknown_name", 409) as caught:
        game.play("amend", act=hurt(game, 1), command=DAMAGE | {"character": "mirra", "amount": 1})

    assert caught.value.detail.endswith('Did you mean "Mira"?')


def test_what_an_insertion_does_is_told_at_its_place(game):
    blow = hurt(game, 1)

    plan = game.preview("insert", before=blow, command=DAMAGE | {"amount": 2})

    assert f"Mira now takes a hit in the insertion before act {blow} (2 HP)." in plan["text"]


def test_taking_back_an_amendment_does_not_bring_the_act_back_into_play(game):
    blow = hurt(game, 1)
    amendment = game.play("amend", act=blow, command=DAMAGE | {"amount": 2})["number"]

    text = game.preview("redo", ruling=amendment)["text"]

    assert (f"No longer amended: act {blow}." in text, "Back in play" in text) == (True, False)


def test_a_request_says_what_is_asked(game):
    blow = hurt(game, 5)

    asked = game.play("request_ruling", "ana", ruling={"type": "amend", "act": blow, "command": DAMAGE | {"amount": 2}})

    assert asked["text"] == f'ana asks the GM to amend act {blow} to "take damage (character: Mira; amount: 2)"'


def test_an_act_that_cannot_stand_names_the_character_who_would_be_gone(game):
    arrival = game.head
    blow = hurt(game, 1)

    assert f"Act {blow} cannot stand: Mira would not be there." in game.preview("undo", acts=[arrival])["text"]


def test_an_undo_quotes_the_act_that_it_takes_back_unless_that_is_a_note(game):
    blow, written = hurt(game, 1), note(game, "The first words")

    assert f'It read: "{game.acts()[blow - 1]["text"]}"' in game.preview("undo", acts=[blow])["text"]
    assert "words" not in game.preview("undo", acts=[written])["text"]


def test_an_inserted_or_amended_note_is_quoted_with_its_speaker(game):
    note = game.play("note", "ana", text="Helo")["number"]

    inserted = game.preview("insert", before=note, command={"type": "note", "text": "A knock"})
    amended = game.preview("amend", act=note, command={"type": "note", "text": "Hello"})

    assert 'It reads: "gm: A knock"' in inserted["text"]
    assert 'It now reads: "ana: Hello"' in amended["text"]


def test_undoing_an_act_that_is_already_moot_says_what_that_does():
    game = OfflineGame("freeform")
    game.play("freeform.create_character", name="Mira", id="mira", tracks={"hp": {"max": 20}})
    roll = game.play("roll_dice", expression="4")["number"]
    blow = game.play("freeform.adjust", character="mira", track="hp", lose=roll)["number"]
    first = game.play("undo", acts=[roll])

    second = game.play("undo", acts=[blow])

    assert "Already" not in first["text"]
    assert second["text"] == (
        f"gm undoes act {blow}. Already out of play, and now kept out whatever else comes back: act {blow}."
    )
    game.play("redo", ruling=first["number"])
    assert game.state()["sheets"]["mira"]["tracks"]["hp"]["value"] == 20


def readings(plan):
    return [(one["act"], one["inserted_by"], one["change"], one["was"], one["now"]) for one in plan["readings"]]


def test_a_plan_gives_the_words_that_come_back_when_an_amendment_is_taken_back(game):
    first, second = hurt(game, 2), hurt(game, 3)
    ruling = game.play("amend", act=first, command=DAMAGE | {"amount": 5})["number"]
    amended = "Mira loses 5 HP. Mira is at 9/14 HP."

    plan = readings(game.preview("redo", ruling=ruling))

    assert plan[0] == (first, None, "restored", amended, "Mira loses 2 HP. Mira is at 12/14 HP.")
    assert plan[-1] == (ruling, None, "undone", f"gm amends act {first}.", None)
    blow = "Mira loses 3 HP. Mira is at {}/14 HP."
    assert plan[1] == (second, None, "restated", blow.format(6), blow.format(9))


def test_a_plan_gives_the_new_words_of_an_act_that_is_worked_out_again(game):
    first, second = hurt(game, 10), hurt(game, 6)

    _, (act, _, change, was, now) = readings(game.preview("undo", acts=[first]))

    assert (act, change, was) == (second, "restated", game.acts()[second - 1]["text"])
    assert now == "Mira loses 6 HP. Mira is at 8/14 HP."


def test_a_plan_gives_an_insertion_its_own_words(game):
    blow = hurt(game, 1)
    ruling = game.play("insert", before=blow, command=DAMAGE | {"amount": 2})["number"]

    plan = readings(game.preview("redo", ruling=ruling))

    assert plan[0] == (blow, ruling, "undone", "Mira loses 2 HP. Mira is at 12/14 HP.", None)


def test_a_plan_gives_the_words_of_only_so_many_acts(game):
    start = game.head
    notes = [note(game, "x") for _ in range(30)]

    assert [act for act, *_ in readings(game.preview("rewind", to=start))] == notes[:20]


def test_an_amended_secret_note_is_quoted_as_the_secret_that_it_stays(game):
    written = note(game, "I pocket the key", "ana", visibility="private")

    ruling = game.play("amend", act=written, command={"type": "note", "text": "I hide it", "visibility": "public"})

    assert 'It now reads: "(Private) ana: I hide it"' in ruling["text"]
    assert "I hide it" not in str(game.everything_seen("ben"))


def test_a_list_of_acts_is_cut_short_only_where_that_is_shorter(game):
    notes = [note(game, "Talk") for _ in range(10)]

    nine, ten = (game.preview("undo", acts=notes[:count])["text"] for count in (9, 10))

    assert f"{notes[7]} and {notes[8]}." in nine
    assert f"{notes[7]} and 2 more." in ten


def test_an_inserted_roll_tells_its_new_dice_and_that_it_waits_for_luck(game):
    blow = hurt(game, 1)
    roll = {"type": "chronicle.roll", "character": "mira", "stat": "senses", "difficulty": "hard"}
    game.play("chronicle.edit_sheet", character="mira", luck=3)
    later = hurt(game, 1)

    drawn = game.preview("insert", before=blow, command=roll)
    waiting = game.preview("insert", before=later, command=roll | {"dice": [6, 1, 1]})["text"]

    faces = " ".join(map(str, drawn["revisions"][0]["draws"][0]["faces"]))
    assert f"The ruling draws new dice in the insertion before act {blow} ({faces})." in drawn["text"]
    assert f"may not count in act {later}. To give nobody the chance to react" in waiting


def test_two_hits_that_are_alike_are_not_told_as_one_that_moved():
    game = OfflineGame("valoria")
    game.play("valoria.add_enemy", id="snag", bestiary="goblin")
    wounds = {"type": "valoria.take_wounds", "character": "snag", "amount": 2}
    first, second = (game.apply(wounds).act.number for _ in range(2))

    text = game.preview("insert", before=first, command=wounds)["text"]

    assert f"takes a hit in the insertion before act {first} (2 Wounds), and no longer the one in act {second}." in text
