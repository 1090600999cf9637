"""What play contributes to analytics."""

from projections.facts import DebtChange, FightTally, Flow, Outcome


def facts_of(table, kind):
    for step in table.steps:
        state = step.before
        for event in step.act.events:
            if type(event) in table.ruleset.events:
                yield from (fact for fact in table.projection.facts(state, event) if isinstance(fact, kind))
            state = table.projection.step(state, event, step.act.number)


def test_luck_flows_add_up_to_the_sheet_and_outcomes_keep_the_dice_apart_from_luck(table):
    mira = table.hero(luck=3)
    mira.scores(0, stat="wits", accept=True)
    mira.answers("spend_luck", mira.scores(1, stat="wits"))
    mira.gets("edit_sheet", luck=1)

    flows = [(flow.cause, flow.amount, flow.lost) for flow in facts_of(table, Flow)]
    outcomes = [(one.rolled, one.final, one.odds["miss"]) for one in facts_of(table, Outcome)]

    assert flows == [("import", 3, 0), ("miss", 0, 1), ("extra_success", -1, 0), ("edit", -1, 0)]
    assert outcomes == [("miss", "miss", 8 / 27), ("partial", "success", 8 / 27)]


def test_a_debt_is_followed_from_the_spell_to_its_payer(table):
    mira, _ = table.hero(school="the_tithe"), table.hero("oren")
    spell = mira.casts(2)
    mira.answers("defer_price", spell)
    mira.gets("reach_goal_step")
    table.does("call_debt", debt=f"{spell.number}.debt", payer="oren")

    changes = [(one.change, one.weight, one.payer) for one in facts_of(table, DebtChange)]

    assert changes == [("deferred", 1, None), ("grown", 2, None), ("called", 2, "oren")]


def test_a_fight_is_tallied_and_damage_to_a_hidden_enemy_is_the_gms_alone(table):
    mira, ogre = table.hero(weapon=3), table.enemy(hp=7)
    table.does("start_fight")
    mira.attacks(ogre, 1)
    mira.defends(0)
    table.does("end_round")
    mira.attacks(ogre, 3)

    tallies = list(facts_of(table, FightTally))
    fields = ("rounds", "damage_to_enemy", "damage_to_heroes", "defeated")

    assert [sum(getattr(tally, field) for tally in tallies) for field in fields] == [2, 7, 4, 1]
    assert [tally.secret for tally in tallies] == [bool(tally.damage_to_enemy) for tally in tallies]


def test_the_odds_of_a_roll_are_those_that_it_fell_under(table):
    table.play("change_settings", settings={"success_on": 4})
    mira = table.hero(luck=1)
    roll = mira.scores(0, stat="wits")
    table.play("change_settings", settings={"success_on": 6})
    mira.answers("accept_roll", roll)

    assert [one.odds["miss"] for one in facts_of(table, Outcome)] == [1 / 8]
