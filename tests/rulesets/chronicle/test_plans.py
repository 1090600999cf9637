"""A plan can be taken at its word: it tells every blow, fall and Debt that a ruling makes, moves or takes away."""

import pytest

from tests.rulesets.chronicle.play import faces

DROPPED = "The hit on Mira is dropped, unanswered. To play it, insert Mira's Defend before this act."


def killing_blow(table):
    mira, rat = table.hero(weapon=3), table.enemy("rat", hp=3, damage=6)
    table.does("start_fight")
    return mira, mira.attacks(rat, 2)


ENDS = {
    "going down": lambda mira: mira.gets("take_damage", amount=20),
    "set to no HP": lambda mira: mira.gets("edit_sheet", hp=0),
    "dying": lambda mira: mira.does("die"),
    "removal": lambda mira: mira.gets("remove_character"),
    "replacement": lambda mira: mira.table.does("add_enemy", id="mira", bestiary="ogre", replace=True),
    "the fight's end": lambda mira: mira.table.does("end_fight"),
}


@pytest.mark.parametrize("end", ENDS)
def test_a_blow_that_vanishes_is_told_with_where_to_insert_the_defend(either, end):
    mira, attack = killing_blow(either)
    last = ENDS[end](mira)

    text = either.amend(attack, dice=faces(0, 5))["text"]

    assert f"Mira now faces a blow of 8 from Rat in act {attack.number}." in text
    assert f"Rat no longer falls in act {attack.number}." in text
    by_waiver = either.table.rules_version == 1 and end in ("dying", "removal", "replacement")
    lead = f"Act {last.number} stands, though it would not be allowed now" if by_waiver else f"In act {last.number}"
    assert f"{lead}: {DROPPED}" in text
    defend = {"type": "chronicle.defend", "character": "mira", "stat": "agility", "dice": faces(1, 5), "accept": True}
    assert "Mira loses 6 HP." in either.play("insert", before=last.number, command=defend)["text"]


@pytest.mark.parametrize("end", ["dying", "removal"])
def test_live_play_closes_a_departing_heros_defend_by_an_event_only_in_version_2(either, end):
    mira = either.hero()
    mira.gets("hit", damage=3)

    act = ENDS[end](mira)

    assert ("Mira no longer has to Defend." in act["text"]) == (either.table.rules_version == 2)
    assert not mira.prompts
    if end == "removal":
        assert "Farewell" in either.amend(act, reason="Farewell")["text"]


@pytest.mark.parametrize("end", ["the enemy falls", "the enemy is removed", "the scene ends", "the session ends"])
def test_a_blow_outlasts_its_enemy_and_its_scene(either, end):
    either.play("start_session")
    mira, ogre = either.hero(weapon=3), either.enemy()
    either.does("start_scene")
    attack = mira.attacks(ogre, 2)
    {
        "the enemy falls": lambda: ogre.gets("take_damage", amount=30),
        "the enemy is removed": lambda: ogre.gets("remove_character"),
        "the scene ends": lambda: either.does("end_scene"),
        "the session ends": lambda: either.play("end_session"),
    }[end]()

    assert 'Now asked: "How does Mira Defend against 11' in either.amend(attack, dice=faces(0, 5))["text"]


def test_a_blow_that_is_never_struck_is_told_though_it_did_no_harm(table):
    mira, ogre = table.hero(weapon=12), table.enemy(hp=30, damage=4)
    attack = mira.attacks(ogre, 2)
    blow = mira.gets("hit", damage=4, enemy="ogre")
    mira.defends(2)

    text = table.amend(attack, dice=faces(5, 5))["text"]

    assert f"Mira no longer faces a blow of 4 from Ogre in act {blow.number}." in text
    assert f"Ogre now falls in act {attack.number}." in text


@pytest.mark.parametrize("defended", [True, False])
def test_a_hit_that_was_cut_off_at_no_hp_does_not_seem_to_grow(table, defended):
    mira = table.hero(hp=3, items=["potion"])
    start = table.does("start_fight")
    hit = mira.defends(0, incoming=5) if defended else mira.gets("take_damage", amount=5)
    end = table.does("end_fight")

    drink = {"type": "chronicle.use_item", "character": "mira", "item": "potion"}
    text = table.play("insert", before=start.number, command=drink)["text"]

    assert f"Mira no longer goes down in act {hit.number}." in text
    assert f"Mira no longer gets up with a Scar in act {end.number}." in text
    assert "Mira's Healing potion: 1 -> 0." in text
    assert ("The hit on Mira" in text, "is now 5 HP, not all the HP that Mira had left." in text) == (not defended,) * 2


def test_going_down_earlier_is_told(table):
    mira = table.hero()
    first, second = mira.gets("take_damage", amount=1), mira.gets("take_damage", amount=20)

    text = table.amend(first, amount=14)["text"]

    assert f"Mira now goes down in act {first.number}, not in act {second.number}." in text


def test_a_debt_that_was_made_and_called_in_is_told_when_it_goes(table):
    mira = table.hero(school="the_tithe")
    spell = mira.casts(2)
    deferred = mira.answers("defer_price", spell)
    called = table.does("call_debt", debt=f"{spell.number}.debt", consequence="A well runs dry")

    text = table.undo(spell)["text"]

    assert f"Mira no longer takes on a Debt in act {deferred.number}." in text
    assert f"Mira no longer has a Debt come due in act {called.number}." in text


def test_a_death_a_flight_and_a_goal_step_are_told(table):
    mira, ogre = table.hero(), table.enemy()
    table.does("start_fight")
    acts = {"Ogre no longer flees": ogre.gets("leave_fight")}
    acts["Mira no longer reaches step 1 of the Goal"] = mira.gets("reach_goal_step")
    acts["Mira no longer dies"] = mira.does("die")

    text = table.undo(*acts.values())["text"]

    assert [words for words, act in acts.items() if f"{words} in act {act.number}." not in text] == []


def test_undoing_a_reveal_changes_no_hit_and_no_healing(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    reveal = table.does("reveal_enemy", enemy="ogre")
    mira.attacks(ogre, 2), ogre.gets("heal", amount=9)

    table.undo(reveal)

    for viewer in ("gm", "ana"):
        text = " ".join(line["text"] for line in table.acts(by=viewer)[-1]["lines"] if line["kind"] != "quote")
        assert ("hit" in text, "regains" in text, "Ogre's weakness is no longer revealed." in text) == (
            False,
            False,
            True,
        )


def test_an_act_says_that_it_first_settles_an_earlier_defend(either):
    oren = either.hero("oren", luck=1, armour=2)
    first = oren.defends(1, incoming=8)
    oren.gets("hit", damage=9)

    earlier = f"Oren's Defend from act {first.number} stands as it fell. Oren blocks 2 and armour stops 2."
    assert oren.defends(1)["text"].startswith(f"{earlier} Oren loses 4 HP. Oren Defends against 9")


def test_an_act_says_that_it_first_settles_an_earlier_spell_and_its_price(either):
    mira = either.hero(luck=1, school="the_tithe")
    spell = mira.casts(2).number

    text = mira.scores(2, stat="wits")["text"]

    assert text.startswith(f"Mira's spell from act {spell} stands as it fell.")
    assert f"Mira pays the Price of the spell from act {spell}. Mira loses 1 HP. Mira rolls Wits" in text


def test_an_enemy_is_named_in_the_act_that_removes_it(table):
    mira, ogre = table.hero(luck=1), table.enemy("e1", name="Grug")
    mira.attacks(ogre, 0)

    assert "Grug seizes the opening" in ogre.gets("remove_character")["text"]


def test_luck_that_is_owed_is_told_plainly(table):
    mira = table.hero()
    award = mira.gets("award_luck", cause="goal")
    spend = mira.answers("spend_luck", mira.scores(1, stat="wits"))

    table.undo(award)

    assert table.corrected(spend)["text"].startswith(
        "Mira has no Luck to spend, but still gets another success and owes 1"
    )


def test_a_blow_that_is_drawn_and_dropped_by_one_death_is_told(either):
    mira, rat = either.hero(weapon=3, luck=1), either.enemy("rat", hp=3)
    attack = mira.attacks(rat, 2)
    death = mira.does("die")

    assert either.amend(attack, dice=faces(0, 5))["text"].count(f"In act {death.number}: {DROPPED}") == 1


def test_the_acts_that_one_blow_holds_up_are_told_together_and_one_defend_settles_them(either):
    mira = either.hero()
    either.enemy()
    either.does("start_fight")
    mira.gets("hit", damage=6)
    defend = {"type": "chronicle.defend", "character": "mira", "stat": "agility", "dice": faces(1, 5), "accept": True}
    answered = either.play(**defend)["number"]
    ended = either.play("chronicle.end_round")["number"]
    rolled = either.play("chronicle.roll", character="mira", stat="wits", accept=True)["number"]

    warnings = [line["text"] for line in either.play("undo", acts=[answered])["lines"] if line.get("kind") == "warning"]

    assert warnings == [
        f"Acts {ended} and {rolled} stand, though they would not be allowed now: Mira must first Defend against 6"
        " damage. To settle that blow, insert one Defend before the first act that it holds up."
    ]
    assert "must first" not in either.play("insert", before=ended, command=defend)["text"]


def test_luck_that_was_never_earned_is_not_said_to_come_back(table):
    mira = table.hero()
    award = mira.gets("award_luck", cause="goal")
    mira.answers("spend_luck", mira.scores(1, stat="wits"))

    text = table.play("rewind", to=award.number - 1)["text"]

    assert (mira.luck, "Mira no longer spends 1 Luck." in text, "gets back" in text) == (0, True, False)


def test_debts_of_one_weight_are_told_apart_by_their_acts(table):
    mira = table.hero(school="the_tithe")
    first = mira.casts(2)
    deferred = mira.answers("defer_price", first)
    table.does("call_debt", debt=f"{first.number}.debt")
    second = mira.casts(2)
    mira.answers("defer_price", second)

    text = table.preview("rewind", to=deferred.number)["text"]

    assert f"Mira's Debt from act {second.number}, of weight 1, goes." in text
    assert f"Mira now owes the Debt from act {first.number}, of weight 1." in text


def test_a_debt_that_an_amendment_gives_to_another_caster_is_told_for_both(table):
    mira, _ = table.hero(school="the_tithe"), table.hero("oren", school="the_tithe")
    spell = mira.casts(2)
    mira.answers("defer_price", spell)

    text = table.amend(spell, character="oren")["text"]

    assert f"Mira's Debt from act {spell.number}, of weight 1, goes." in text
    assert f"Oren now owes the Debt from act {spell.number}, of weight 1." in text


def test_a_price_and_a_debt_are_paid_and_are_no_hits(table):
    mira = table.hero(school="the_tithe")
    first = mira.casts(2)
    mira.answers("defer_price", first)
    forced, called = mira.casts(2), table.does("call_debt", debt=f"{first.number}.debt")

    text = table.preview("rewind", to=forced.number - 1)["text"]

    assert f"Mira no longer pays 1 HP as a Price in act {forced.number}." in text
    assert f"Mira no longer pays 1 HP for a Debt in act {called.number}." in text
    assert (text.count("Price"), "hit" in text) == (1, False)


def test_a_debt_that_falls_on_an_enemy_is_no_hit(table):
    mira, _ = table.hero(school="the_tithe"), table.enemy()
    spell = mira.casts(2)
    mira.answers("defer_price", spell)
    called = table.does("call_debt", debt=f"{spell.number}.debt", payer="ogre")

    assert f"Ogre no longer takes 1 damage for a Debt in act {called.number}." in table.undo(called)["text"]
