"""Ways to get something for nothing, or to bring the table to a halt."""

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P4")
def test_someone_with_no_turn_cannot_set_upon_those_who_wait_for_theirs(table):
    mira, oren, ogre = table.pc(), table.pc("oren", "ben"), table.nc()
    table.does("start_fight", characters=["mira", "ogre"])
    with refused("not_in_fight"):
        oren.attacks(ogre)
    with refused("not_in_fight"):
        oren.rolls("wit", against=[{"character": mira.id}])
    assert oren.rolls("wit", [6]).outcome == "success"
    table.load(defence=[1, 1])
    assert oren.gets("attack", target="ogre", dice=[5]).outcome == "success"


@rule("P4")
def test_a_player_cannot_sit_out_the_enemys_turn_by_going_away(table):
    mira, _ = table.pc(), table.nc()
    table.does("start_fight")
    mira.end_turn()
    with refused("gm_only"):
        mira.edit_sheet(away=True)
    table.does("end_fight")
    mira.edit_sheet(away=True)
    assert mira.away


@rule("P5")
def test_a_player_cannot_slip_into_the_enemys_squad(table):
    mira, _, guide = table.pc(), table.nc(squad="horde"), table.nc("guide")
    with refused("narrators_squad"):
        mira.join_squad(squad="horde")
    table.squad(mira, guide)
    assert mira.squad == guide.squad == "band"


@rule("P46")
def test_a_glimpse_that_returns_a_fate_takes_back_its_critical_number(table):
    mira = table.pc(fates=(2, 6), glimpses=1)
    roll = mira.rolls("wit", [1])
    mira.make_critical(fate=2)
    mira.passes(roll)
    mira.glimpse()
    assert (mira.fates, mira.critical_faces) == ([2, 6], [6])


@rule("P46")
def test_a_glimpse_that_returns_spotlight_takes_back_the_die_that_it_bought(table):
    mira = table.pc(wit=4, fates=(6,), glimpses=1)
    mira.gets("start_work", purpose="impact", name="Lamp", impact="lamp", time="hours", talent="wit", accept=True)
    mira.gets("work_on")
    roll = mira.rolls("force", [1])
    mira.boost_impact()
    mira.passes(roll)
    mira.glimpse()
    assert (mira.groups["lamp"]["dice"], mira.boostable, mira.spotlight.available) == (1, "lamp", 11)


@rule("P46")
def test_a_roll_whose_critical_has_since_been_spent_cannot_be_taken_back(table):
    mira, _ = table.pc(glimpses=1), table.nc()
    mira.rolls("wit", [6])
    mira.spend_critical(benefit="off-balance", target="ogre")
    with refused("nothing_to_glimpse"):
        mira.glimpse()


@rule("P20")
def test_the_stack_has_a_top_and_the_narrator_can_clear_it(table):
    mira = table.pc(fates=(6,))
    first = mira.rolls("wit", [1])
    for _ in range(49):
        mira.gets("roll", talent="wit", dice=[1], timing="instant")
    with refused("too_much_pending"):
        mira.gets("roll", talent="wit", timing="instant")
    with refused("too_much_pending"):
        mira.gets("take_harm")
    table.does("close_window", roll=first.number)
    assert table.state["actions"] == {}
