"""The promises. Each check yields the ways in which the evidence breaks one."""

import io
from collections import Counter, defaultdict

from service.audit.format import BadExport
from service.audit.verifying import Verification
from tests.faults.receiver import faults_in
from tests.faults.workload import HEROES

# A batch of the longest acts that the workload plays, on top of the server's write buffer.
MOST_BYTES_FOR_A_STALLED_LISTENER = 2 * 1024 * 1024


def servers_rotations(game):
    return {act["number"] for act in game.played if (act["via"], act["command"]["type"]) == ("server", "rotate_seeds")}


def acts_by_key(game):
    found, unasked = defaultdict(list), servers_rotations(game)
    for number, hash_, key in game.stored[game.opening["at"] :]:
        if number not in unasked:
            found[key].append((number, hash_))
    return found


def acknowledged_acts_are_stored_once(game):
    stored = acts_by_key(game)
    for request in game.requests:
        if request.answers and stored[request.key] != list(set(request.answers)):
            yield f"{request.key} was answered with {request.answers}, and is stored as {stored[request.key]}."


def other_acts_are_stored_at_most_once(game):
    stored = acts_by_key(game)
    for request in game.requests:
        acts = stored.pop(request.key, [])
        # A request whose last word was a refusal must have written nothing.
        if not request.answers and len(acts) > (1 if request.abandoned else 0):
            yield f"{request.key} got {request.statuses}, and is stored as {acts}."
    for acts in stored.values():
        yield f"No request accounts for {acts}."


def numbers_have_no_gaps(game):
    for expected, (number, *_) in enumerate(game.stored, 1):
        if number != expected:
            yield f"Act {number} stands where act {expected} should."
            return


def the_chain_verifies(game):
    verification = Verification(io.BufferedReader(io.BytesIO(game.export)))
    try:
        list(verification)
    except BadExport as flaw:
        yield flaw.detail
    else:
        if (verification.acts, verification.header.hash) != game.stored[-1][:2]:
            yield "The export does not end where the stored log does."


def events_in(acts, type):
    return [(act, event) for act in acts for event in act["events"] if event["type"] == type]


def no_luck_is_spent_twice(game):
    for act, event in events_in(game.played, "chronicle.luck_spent"):
        if event["amount"] != 1:
            yield f"Act {act['number']} was let through with no Luck to pay."
    rolls = Counter(act["command"]["roll"] for act, _ in events_in(game.corrected, "chronicle.luck_spent"))
    yield from (f"Luck was spent {times} times on roll {roll}." for roll, times in rolls.items() if times > 1)
    luck = {hero: game.opening["sheets"][hero]["luck"] for hero in HEROES.values()}
    signs = {"chronicle.luck_gained": 1, "chronicle.luck_spent": -1}
    for act in game.corrected:
        # What a secret roll would change waits for a reveal, and the workload makes none.
        for event in act["events"] if act["number"] > game.opening["at"] and act["visibility"] == "public" else ():
            if event["type"] in signs:
                luck[event["character"]] += signs[event["type"]] * event["amount"]
                if luck[event["character"]] < 0:
                    yield f"Act {act['number']} spends Luck that is gone."
    for hero, due in luck.items():
        if (held := game.rebuilt["sheets"][hero]["luck"]) != due:
            yield f"{hero} has {held} Luck, and the log adds up to {due}."


def listeners_hear_each_act_once_in_order(game):
    due = [(number, hash_) for number, hash_, _ in game.stored[game.opening["at"] :]]
    for heard in game.heard:
        if heard.acts != due:
            first = next((pair for pair in zip(heard.acts, due, strict=False) if pair[0] != pair[1]), None)
            yield f"{heard.member} heard {len(heard.acts)} acts of {len(due)}. The first to differ: {first}."


def the_webhook_gets_each_act_in_order(game):
    yield from faults_in(game.delivered, game.played)


def patched_states_equal_the_servers(game):
    for heard in game.heard:
        for at, state in heard.states.items():
            if state != game.served.get((heard.member, at)):
                yield f"{heard.member}'s state at act {at} is not the server's."


def live_state_equals_a_rebuild(game):
    for index, state in enumerate(game.live, 1):
        if state != game.rebuilt:
            yield f"Node {index} holds another state than the log gives."


def requests_without_postgres_get_503(evidence):
    for status, retry_after, _ in evidence.seen.without_postgres:
        if status != 503 or not retry_after:
            yield f"With Postgres dead, a request got {status} and Retry-After {retry_after}."


def the_server_rotates_seeds_at_most_once_for_a_failover(evidence):
    for game in evidence.games:
        if (rotations := len(servers_rotations(game))) > len(evidence.seen.unreplicated):
            yield f"It rotated a game's seeds {rotations} times in {len(evidence.seen.unreplicated)} failovers."


def cuts_fell_after_a_commit(evidence):
    stored = {key for game in evidence.games for *_, key in game.stored}
    for keys in evidence.seen.cuts:
        if not keys & stored:
            yield f"The connection was cut after the commit of {keys}, and none is stored."


def stalled_listeners_are_dropped_in_bounded_memory(evidence):
    for held in evidence.seen.stalls:
        if held is None:
            yield "A stalled listener was never dropped."
        elif held > MOST_BYTES_FOR_A_STALLED_LISTENER:
            yield f"A node held {held:,} bytes for a stalled listener."


def nothing_fails_unexpectedly(evidence):
    yield from evidence.logged_errors
    for game in evidence.games:
        for request in game.requests:
            if set(request.statuses) - {201, 409, 503, None}:
                yield f"{request.command} got {request.statuses}."


OF_STORING = (acknowledged_acts_are_stored_once, other_acts_are_stored_at_most_once)
OF_EACH_GAME = (
    *OF_STORING,
    numbers_have_no_gaps,
    the_chain_verifies,
    no_luck_is_spent_twice,
    listeners_hear_each_act_once_in_order,
    the_webhook_gets_each_act_in_order,
    patched_states_equal_the_servers,
    live_state_equals_a_rebuild,
)
OF_THE_RUN = (
    requests_without_postgres_get_503,
    the_server_rotates_seeds_at_most_once_for_a_failover,
    cuts_fell_after_a_commit,
    stalled_listeners_are_dropped_in_bounded_memory,
    nothing_fails_unexpectedly,
)


def breaches(evidence):
    """The checks that fail, by name, each with what it found."""
    found = {check.__name__: [one for game in evidence.games for one in check(game)] for check in OF_EACH_GAME}
    found |= {check.__name__: list(check(evidence)) for check in OF_THE_RUN}
    return {name: what for name, what in found.items() if what}
