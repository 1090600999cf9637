"""A marker in each text field of each command in turn, carried through play and rulings, and then erased."""

from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from functools import cache
from random import Random

import pytest

from events.codec import encode
from events.messages import type_of
from events.refusals import Refusal
from events.rulings import ruled_in
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame, as_json
from service.rules.testing.offline import run
from tests.service.erasure.text_fields import KEY, text_fields
from tests.support.erasing import erase

MARKER = "Elmstreet"
MOST_ACTS = 5000
POOL_PARTS = ("traits", "bonds", "helpers", "offered", "items")
ERASED, STAYS, CANNOT, NOT_KEPT = "erased", "stays", "cannot_erase", "refused or not kept"

# Fields that are not free text, as patterns of `type:path`, by what becomes of other words there.
ACCOUNTED = {
    STAYS: [
        # The dice rest on these.
        "*:nonce *:entropy",
        # Keys are ids, and so are the one-word Tags that the rules match.
        f"*.{KEY} chronicles_rpg.*[:.]tags chronicles_rpg.*.word chronicles_rpg.add_tag:tag",
        "chronicles_rpg.create_character:awakened chronicles_rpg.check_presence:re*",
    ],
    NOT_KEPT: [
        # Settings and content stay. An answer is stored as the command that it stands for.
        "change_settings:* define_content:* answer:*",
        # Admission fills these in.
        "*:entered_for *:names",
        # These name something that the game has. Its words are erased at the act that wrote them.
        "*:character *:characters *:target *:targets *:enemy *:to *:prompt *:item *:bestiary *:spell",
        "chronicle.*_hero:school chronicle.edit_sheet:school chronicle.import_hero:talents chronicle.import_hero:items",
        "chronicle.create_hero:role chronicle.create_hero:heritage chronicle.create_hero:background",
        "chronicle.import_sheet:*.character chronicle.import_sheet:sheet.owner chronicle.import_sheet:debts.id",
        *(f"chronicle.{roll}:{one}" for roll in ("roll", "cast", "attack", "defend") for one in POOL_PARTS),
        *(f"chronicle.*:{one}" for one in ("talent", "condition", "donor", "payer", "debt", "weapon", "special")),
        "chronicle.reword:old chronicle.award_luck:about chronicle.name_scar:scar chronicle.donate:terms.*",
        "chronicle.offer_costs:costs.condition chronicle.offer_costs:costs.enemy chronicle.choose_cost:picked.*",
        *(f"valoria.*:{one}" for one in ("items", "*attribute", "skill", "extra_skills", "defence_skill", "weapon")),
        *(f"valoria.*:{one}" for one in ("card", "cards", "fetch", "combo", "counterers", "negotiation")),
        "valoria.end_effect:effect",
        *(f"chronicles_rpg.*:{one}" for one in ("group", "ascendant", "benefit", "against.*", "side", "ability")),
        *(f"chronicles_rpg.*:{one}" for one in ("deed_option", "option", "frame", "seal", "before", "called")),
        *(f"chronicles_rpg.*:{one}" for one in ("defence", "feature", "work", "lore", "integration")),
        "chronicles_rpg.empower:tag chronicles_rpg.remove_tag:tag chronicles_rpg.suppress_tags:tags",
        "freeform.adjust:track freeform.remove_tag:tag",
        # A number or dice.
        "freeform.*_fight:initiative*",
    ],
}


@cache
def accounted_as(field):
    patterns = ((fate, one) for fate, lines in ACCOUNTED.items() for line in lines for one in line.split())
    return {fate for fate, pattern in patterns if fnmatchcase(field, pattern)}


def table_wide_moves(game):
    """Those that bots leave alone."""
    note = {"type": "note", "text": "Hello"}
    noted = game.play(**note)["number"]
    undo = {"type": "undo", "acts": [noted]}
    yield from (("gm", one) for one in (note, undo, {"type": "roll_dice", "expression": "d6"}))
    yield "gm", {"type": "amend", "act": noted, "command": note | {"text": "Goodbye"}}
    yield "gm", {"type": "insert", "before": noted, "command": note}
    yield "gm", {"type": "rewind", "to": noted - 1}
    yield "gm", {"type": "erase_text", "act": noted}
    yield "ana", {"type": "request_ruling", "ruling": undo}
    yield "gm", {"type": "decline_request", "request": game.play("request_ruling", "ana", ruling=undo)["number"]}
    yield "gm", {"type": "redo", "ruling": game.play(**undo)["number"]}
    yield "gm", {"type": "start_session"}
    game.play("start_session")
    yield "gm", {"type": "end_session"}
    game.play("end_session")


def sequels(game, command):
    """What a GM may follow this command with, and bots seldom do."""
    kind = type_of(command)
    if kind.endswith(".call_roll"):
        yield from ({"type": f"{game.ruleset.id}.waive", "prompt": one} for one in game.table.calls)
    if kind == "valoria.grant_bonus":
        yield {"type": "valoria.end_effect", "character": command.character, "effect": command.reason}
    if kind == "valoria.start_negotiation":
        for sequel in ("valoria.edit_negotiation", "valoria.end_negotiation"):
            yield from ({"type": sequel, "negotiation": one} for one in game.table.negotiations)


@contextmanager
def taken_back(game, start):
    """Play on from that position, in a copy of the log."""
    position, snapshots, rows = game.position, game.log.snapshots, game.log.rows
    game.position, game.log.rows = start, rows[: start.table.at]
    game.log.snapshots = {at: table for at, table in snapshots.items() if at < game.head} | {game.head: game.table}
    try:
        yield
    finally:
        game.position, game.log.snapshots, game.log.rows = position, snapshots, rows


def fate_of(game, member, command):
    """What becomes of the marker in this command."""
    start, rng = game.head, Random(game.head)
    with taken_back(game, game.position):
        try:
            act = game.apply(command, member).act
        except Refusal:
            return NOT_KEPT
        if MARKER.lower().encode() not in encode(act).lower():
            return NOT_KEPT
        game.bot_move(rng)
        # A bot that types the marker again has written words of its own.
        typed = [game.head] * (MARKER.encode() in encode(game.steps[-1].act.command))
        with suppress(Refusal):
            game.apply({"type": "amend", "act": act.number, "command": command, "cascade": True})
        with suppress(Refusal):
            back = {"type": "redo", "ruling": act.number} if ruled_in(act) else {"type": "undo", "acts": [act.number]}
            game.apply(back | {"cascade": True})
            game.apply({"type": "redo", "ruling": game.head, "cascade": True})
        for number in (act.number, *typed):
            try:
                erase(game, number)
            except Refusal as refusal:
                if "no free text" not in refusal.detail:
                    return CANNOT
        stored = [entry.link.open + entry.link.sealed for entry in game.log.rows[start:]]
        snapshots = [table for at, table in game.log.snapshots.items() if at > start]
        left = b"".join([*stored, encode([game.table, snapshots])])
        game.log.snapshots = {start: game.log.snapshots[start]}
        assert run(game.history.state(game.head, game.head)) == game.table
        spellings = (MARKER, MARKER.upper()) if MARKER.encode() in encode(act) else (MARKER.lower(), MARKER.upper())
        return STAYS if any(one.encode() in left for one in spellings) else ERASED


class Trials:
    def __init__(self, ruleset):
        self.fields = {type_of(kind): text_fields(kind) for kind in ruleset.codec.playable}
        self.fates = {f"{kind}:{path}": set() for kind, paths in self.fields.items() for path in paths}
        # A field that is accounted for is tried too if its command comes up, but nobody waits for that.
        self.wanting = {field for field in self.fates if not accounted_as(field)}

    def take(self, game, member, command):
        for path, plants in self.fields.get(command["type"], {}).items():
            field = f"{command['type']}:{path}"
            if self._is_open(field):
                words = f"d6[{MARKER}] {MARKER}" if path in ("expression", "entered_for") else MARKER
                # Some fields are the GM's alone.
                for by in dict.fromkeys([member, "gm"] if field in self.wanting else [member]):
                    if self._is_open(field):
                        self.fates[field] |= {fate_of(game, by, plant(command, words)) for plant in plants}
                if ERASED in self.fates[field]:
                    self.wanting.discard(field)

    def _is_open(self, field):
        return field in self.wanting or not self.fates[field]

    def faults(self):
        return {
            field: sorted(fates) or "never tried"
            for field, fates in self.fates.items()
            if field in self.wanting or fates - {ERASED, NOT_KEPT, *accounted_as(field)}
        }


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_each_text_field_of_each_command_is_erased_or_accounted_for(ruleset):
    game, rng = OfflineGame(ruleset), Random(0)
    trials = Trials(game.ruleset)
    for member, command in table_wide_moves(game):
        trials.take(game, member, command)

    while trials.wanting and game.head < MOST_ACTS:
        before = game.position
        act = game.bot_move(rng).act
        with taken_back(game, before):
            trials.take(game, act.member, as_json(act.command))
        for command in sequels(game, act.command):
            trials.take(game, "gm", command)

    assert trials.faults() == {}
