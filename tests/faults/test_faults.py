"""One fault of each kind during play, and planted faults which show that each check can fail."""

import copy
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults import checks
from tests.faults.clients import Request
from tests.faults.deployment import deployed
from tests.faults.evidence import run
from tests.faults.faults import FAULTS, kill_pgbouncer
from tests.support.metrics import metric
from tests.support.servers import PgBouncer, wait_until
from tests.support.service import problem

ROTATION = {"via": "server", "command": {"type": "rotate_seeds"}, "events": [], "hash": "00"}


def first_acknowledged(game):
    return next(request for request in game.requests if request.answers)


def lose_an_act(game):
    game.stored = [row for row in game.stored if row[2] != first_acknowledged(game).key]


def store_a_retry_again(game):
    game.stored.append((len(game.stored) + 1, "00", first_acknowledged(game).key))


def store_a_refused_act(game):
    first_acknowledged(game).answers.clear()
    next(request for request in game.requests if 201 in request.statuses).abandoned = False


def store_an_act_that_nobody_sent(game):
    game.stored.append((len(game.stored) + 1, "00", None))


def alter_an_act(game):
    game.export = game.export.replace(b"all for tonight", b"all for tomorrow")


def spend_one_luck_twice(game):
    event = {"type": "chronicle.luck_spent", "character": "mira", "amount": 1}
    game.corrected += [{"number": 10**6, "visibility": "public", "command": {"roll": 1}, "events": [event]}] * 2


def repeat_a_message(game):
    game.heard[0].acts.insert(1, game.heard[0].acts[0])


def swap_two_messages(game):
    game.heard[1].acts[:2] = game.heard[1].acts[1::-1]


def miss_a_delivery(game):
    game.delivered = [(id_, act) for id_, act in game.delivered if act["number"] != 2]


def miss_a_patch(game):
    game.heard[2].states[game.rebuilt["at"]]["sheets"]["mira"]["luck"] += 1


def let_a_node_drift(game):
    game.live[1]["sheets"]["oren"]["hp"] -= 1


def rotate_unasked(run):
    run.games[0].played += [{**ROTATION, "number": 10**6 + index} for index in range(2)]


IN_A_GAME = [
    (lose_an_act, checks.acknowledged_acts_are_stored_once),
    (store_a_retry_again, checks.acknowledged_acts_are_stored_once),
    (store_a_refused_act, checks.other_acts_are_stored_at_most_once),
    (store_an_act_that_nobody_sent, checks.other_acts_are_stored_at_most_once),
    (lose_an_act, checks.numbers_have_no_gaps),
    (alter_an_act, checks.the_chain_verifies),
    (spend_one_luck_twice, checks.no_luck_is_spent_twice),
    (repeat_a_message, checks.listeners_hear_each_act_once_in_order),
    (swap_two_messages, checks.listeners_hear_each_act_once_in_order),
    (miss_a_delivery, checks.the_webhook_gets_each_act_in_order),
    (miss_a_patch, checks.patched_states_equal_the_servers),
    (let_a_node_drift, checks.live_state_equals_a_rebuild),
]
IN_THE_RUN = [
    (rotate_unasked, checks.the_server_rotates_seeds_at_most_once_for_a_failover),
    (lambda run: run.seen.without_postgres.append((500, None, 0)), checks.requests_without_postgres_get_503),
    (lambda run: run.seen.cuts.append({"key-0000000"}), checks.cuts_fell_after_a_commit),
    (lambda run: run.seen.stalls.append(None), checks.stalled_listeners_are_dropped_in_bounded_memory),
    (lambda run: run.seen.stalls.append(10**8), checks.stalled_listeners_are_dropped_in_bounded_memory),
    (lambda run: run.games[0].requests.append(Request("gm", {}, statuses=[500])), checks.nothing_fails_unexpectedly),
]


def test_every_check_has_a_planted_fault():
    assert {check for _, check in IN_A_GAME + IN_THE_RUN} == {*checks.OF_EACH_GAME, *checks.OF_THE_RUN}


def test_pgbouncer_is_among_the_servers():
    if not PgBouncer.program():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is missing: pooling is UNTESTED.")
    assert kill_pgbouncer in FAULTS


# One test, so that only one of pytest's workers pays for the deployment.
def test_faults_lose_nothing_and_the_checker_would_tell(subtests):
    with deployed() as deployment:
        evidence = run(deployment, FAULTS, games=1, seed=1)
        assert checks.breaches(evidence) == {}

        for plant, check in IN_A_GAME + IN_THE_RUN:
            with subtests.test(check.__name__):
                spoilt = copy.deepcopy(evidence)
                plant(spoilt.games[0] if check in checks.OF_EACH_GAME else spoilt)
                assert check.__name__ in checks.breaches(spoilt)

        with subtests.test("Postgres hangs"):
            a_hung_postgres_gets_503s_and_then_play_goes_on(deployment)

        with subtests.test("Postgres loses commits"):
            found = checks.breaches(run(deployment, [kill_postgres_with_unwritten_commits], games=1, seed=2))
            assert {"acknowledged_acts_are_stored_once", "listeners_hear_each_act_once_in_order"} <= found.keys()


def a_hung_postgres_gets_503s_and_then_play_goes_on(deployment):
    """Were each to wait out the query limit in its turn, the last would outlast the client's patience."""
    games = [node.new_game() for node in deployment.nodes]
    deployment.relay.hang()
    try:
        with ThreadPoolExecutor(60) as pool:
            answers = [pool.map(game.attempt, ["rotate_seeds", "start_session"] * 15) for game in games]
            for node in deployment.nodes:
                assert problem(node.http.get("/health/ready"), 503) == "unavailable"
                assert node.http.get("/health/live").is_success
            assert {problem(answer, 503) for some in answers for answer in some} == {"unavailable"}
    finally:
        deployment.relay.resume()
    for game in games:
        wait_until(lambda game=game: game.attempt("note", text="Back").is_success, "play to go on")
        assert metric(game.service, "postgres_failures_total") >= 30
    # Each worker finds out for itself.
    wait_until(lambda: all(deployment.direct.request("GET", "/health/ready").is_success for _ in range(9)), "all")


def kill_postgres_with_unwritten_commits(deployment, plays, seen, chance):
    """What `synchronous_commit = off` risks, made certain by stopping the process that would write them."""
    sql = deployment.postgres.sql
    deployment.postgres.set("synchronous_standby_names", "")
    writer = int(sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'"))
    sql(
        "CREATE FUNCTION lax() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN SET synchronous_commit = off; RETURN NULL; END'"
    )
    # On every table, since any commit that waits, such as a webhook's progress, writes out all those before it.
    tables = sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").split()
    sql(*(f"CREATE TRIGGER lax BEFORE INSERT OR UPDATE OR DELETE ON {one} EXECUTE FUNCTION lax()" for one in tables))
    os.kill(writer, signal.SIGSTOP)
    for _ in range(3):
        plays[0].wait_for_progress(deployment.nodes)
    deployment.postgres.kill()
    deployment.postgres.start()
