"""Games that between them hold every kind of command and event, for a release to freeze."""

from random import Random

from events.messages import type_of
from service.rules.registry import ruleset_named
from service.rules.testing import OfflineGame, make_random_ruling
from tests.support.service import ok

UPGRADED_AT, RULED_UNTIL = 25, 200
# How far to play in search of a new kind, in each try.
TRIES = [15] * 20 + [60] * 20 + [200] * 20 + [600] * 10


def kinds_of(ruleset):
    """The `type` of all that a game can store, but for events that few rulings give."""
    codec = ruleset_named(ruleset).codec
    return {type_of(kind) for kind in (*codec.stored, *codec.events) if not getattr(kind, "only_in_rulings", False)}


def kinds_in(acts):
    return {message["type"] for act in acts for message in (act["command"], *act["events"])}


def bot_game_of_every_kind(ruleset):
    """It begins under version 1 of the rules. To keep it short, play that brings no new kind is thrown away."""
    game, rng = OfflineGame(ruleset, seed=1, rules_version=1), Random(1)
    while game.head < 2 * UPGRADED_AT:
        if game.head == UPGRADED_AT and game.ruleset.version > 1:
            game.play("upgrade_rules")
        game.bot_move(rng)
    while game.head < RULED_UNTIL:
        make_random_ruling(game, rng, UPGRADED_AT) if rng.random() < 0.12 else game.bot_move(rng)

    missing = {kind for kind in kinds_of(ruleset) if kind.startswith(f"{ruleset}.")}
    missing -= {kind for step in game.steps for kind in _kinds_in_step(step)}
    while missing:
        found = next(filter(None, (_find_one_of(missing, game, rng, acts) for acts in TRIES)), None)
        assert found, f"The bot never gave: {', '.join(sorted(missing))}"
        missing -= found
    return game


def _find_one_of(missing, game, rng, acts):
    """Play until one of these kinds turns up, and give those that did. If none does, put the game back as it was."""
    start = game.position
    for _ in range(acts):
        if found := missing & _kinds_in_step(game.bot_move(rng)):
            return found
    del game.steps[start.table.at :], game.log.rows[start.table.at :]
    game.log.snapshots = {at: table for at, table in game.log.snapshots.items() if at <= start.table.at}
    game.position = start
    return None


def _kinds_in_step(step):
    return {type_of(type(message)) for message in (step.act.command, *step.act.events)}


def play_what_every_table_has(game):
    """On a server. A verifier of version 1 still reads the export."""
    for player in ("ana", "ben"):
        game.tokens[player] = ok(game.request("POST", f"/members/{player}/token"))["token"]
    game.seat("eli")
    ok(game.request("PATCH", "/members/eli", json={"role": "spectator"}))
    ok(game.request("DELETE", "/members/eli"))
    ok(game.request("POST", "/members/dee/erase"))
    del game.tokens["eli"]

    game.play("change_settings", settings={"entered_dice": True})
    game.play("note", "ana", text="Meet me at the weir", to=["ben"])
    game.play("note", "ana", text="I pocket the key", visibility="private")
    game.play("reveal", act=game.play("roll_dice", expression="4dF + d%", visibility="blind")["number"])
    game.play("roll_dice", "ben", expression="2d6", dice=[6, 1])
    roll = game.play("roll_dice", "ana", expression="4d6ro1!kh3[fire] * 2 # the loot", nonce="Šakal")["number"]
    game.play("amend", act=roll, command={"type": "roll_dice", "expression": "5d6kh3"}, reason="One die short")
    forgotten = game.play("insert", before=roll, command={"type": "roll_dice", "expression": "d20"})["number"]
    game.play("redo", ruling=forgotten)
    game.play("rewind", to=game.play("note", text="A false start")["number"] - 1)
    enemy = next(act["command"] for act in game.acts() if act["command"]["type"].endswith(".add_enemy"))
    lurkers = [game.play(**enemy | {"id": id, "count": 2, "visibility": "blind"}) for id in ("hidden", "asleep")]
    game.play("reveal", act=lurkers[0]["number"])
    for option in ("decline", "approve", None):
        note = game.play("note", "ana", text="A slip")["number"]
        request = game.play("request_ruling", "ana", ruling={"type": "undo", "acts": [note]})["number"]
        if option:
            game.play("answer", prompt=f"{request}.ruling", option=option)
    game.play("rotate_seeds")


def play_what_needs_version_2(game):
    """A player's entropy, and erasures: of a note, of an amended act's reason, and of the first character's words."""
    game.play("roll_dice", "ana", expression="3d6", entropy="ana's own random string", seed=game.state()["seed"])
    game.play("erase_text", "ana", act=game.play("note", "ana", text="Said in haste")["number"])
    game.play("erase_text", act=game.acts(type="amend")[-1]["number"], reason="Asked for")
    made = next(act for act in game.acts() if ".create_" in act["command"]["type"])
    game.play("erase_text", act=made["number"])
    game.play("rotate_seeds")
