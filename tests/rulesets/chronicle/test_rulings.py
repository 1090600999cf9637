"""What becomes of later play when the GM corrects the past."""


def test_undoing_an_attack_takes_its_strike_back_and_leaves_the_rest_of_the_fight(table):
    mira, oren, ogre = table.hero(weapon=3), table.hero("oren", weapon=3), table.enemy()
    table.does("start_fight")
    attack = mira.attacks(ogre, 1)
    defend = mira.defends(0)
    oren.attacks(ogre, 2)
    table.does("end_round")
    plan = table.plan(attack)

    table.undo(attack)

    assert (plan["moot"], plan["restated"], plan["broken"]) == ([defend.number], [], [])
    assert (mira.hp, ogre.hp, table.combat["round"]) == (14, 19, 2)


def test_a_success_bought_with_luck_stands_when_the_luck_is_taken_away(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    miss = mira.scores(0, stat="wits")
    spend = mira.answers("spend_luck", mira.attacks(ogre, 1))
    plan = table.plan(miss)

    table.undo(miss)

    assert [(waived["act"], waived["code"]) for waived in plan["waived"]] == [(spend.number, "out_of_luck")]
    assert (mira.luck, ogre.hp) == (0, 19)


def test_a_hit_on_a_hero_who_is_now_already_down_is_moot_and_returns_with_its_cause(table):
    mira = table.hero()
    damage = mira.does("take_damage", amount=2)
    mira.gets("hit", damage=5)
    mira.defends(0)

    ruling = table.play("amend", act=damage.number, command=damage["command"] | {"amount": 20})
    assert (mira.down, mira.prompts) == (True, [])
    table.play("redo", ruling=ruling["number"])

    assert mira.hp == 7


def test_undoing_an_enemys_arrival_breaks_the_attacks_on_it_and_nothing_else(table):
    mira, ogre = table.hero(), table.enemy()
    arrival = table.acts()[-1]
    table.does("start_fight")
    attack = mira.attacks(ogre, 2)
    table.does("end_fight")

    assert [broken["act"] for broken in table.plan(arrival)["broken"]] == [attack.number]


def test_a_fights_end_stands_without_its_start(table):
    mira = table.hero()
    start = table.does("start_fight")
    mira.does("take_damage", amount=20)
    table.does("end_fight")

    table.undo(start)

    assert (mira.hp, len(mira.scars)) == (1, 1)


def test_undoing_a_spell_removes_its_debt_and_the_calling_of_it(table):
    mira = table.hero(school="the_tithe")
    spell = mira.casts(2)
    mira.answers("defer_price", spell)
    mira.gets("reach_goal_step")
    table.does("call_debt", debt=f"{spell.number}.debt")

    table.undo(spell)

    assert (mira.hp, mira.debts, mira.upgrades) == (14, [], 1)


def test_a_plan_reads_as_what_changes(table):
    mira = table.hero(hp=5)
    table.does("start_fight")
    blow = mira.does("take_damage", amount=9)
    assert "Mira is no longer down: 0 -> 5 HP." in table.plan(blow)["text"]
    table.does("end_fight")

    assert "Mira: 1 -> 5 HP. Mira's unwritten Scar goes." in table.plan(blow)["text"]
