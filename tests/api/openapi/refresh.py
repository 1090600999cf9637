"""Writes the document's examples, and docs/problems.md, after a command, event or refusal has changed.

    python -m tests.api.openapi.refresh

The examples come from games that the bots play. That takes seconds, so it is done here and not in the server.
"""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

from msgspec import NODEFAULT, Struct, structs

from api.openapi.names import name_of
from api.openapi.problems import meanings, own_codes
from events.membership import ChangeRole, Fork, Import, RemoveMember, ReplaceToken
from events.refusals import Refusal
from events.words import Role
from projections.showing.acts import show_step
from service.rules.registry import RULESET_IDS, ruleset_named
from service.rules.testing import OfflineGame, as_json
from service.rules.type_names import pascal
from tests.support.refusals import ROOT

EXAMPLES, PROBLEMS = ROOT / "api/openapi/examples.json", ROOT / "docs/problems.md"
# Not whatever packages happen to be installed here.
RULESETS = [ruleset_named(id_) for id_ in RULESET_IDS]
MOST_GAMES, ACTS = 40, 900
# An erasure holds the digests of acts, which cover their times.
TIME = "2026-03-01T19:04:11.203Z"
BODIES = {
    "NewGame": {"ruleset": "chronicle", "name": "Thornwharf", "external_id": "channel-4711"},
    "NewMember": {"id": "ana", "name": "Ana", "role": "player", "external_id": "user-1138"},
    "MemberChange": {"name": "Ana K."},
    "NewInvite": {"member": "ben", "name": "Ben"},
    "Redemption": {"code": "the code from the invite", "name": "Ben"},
    "Command": {"type": "note", "text": "The tide turns."},
    "CommandInput": {"type": "note", "text": "The tide turns."},
    "Prepared": {"type": "prepared", "names": ["Cutthroat", "Cutthroat 2"]},
    "Answer": {"type": "answer", "prompt": "42.luck", "option": "spend"},
    "ChangeSettings": {"type": "change_settings", "settings": {"entered_dice": True}},
}


class Harvest:
    """Keeps the first example that it meets of each schema."""

    def __init__(self):
        self.examples = dict(BODIES)

    def play(self, game, command, by="gm"):
        step = game.apply(command, by)
        self.examples.setdefault(name_of(type(command)), as_sent(command))
        for event in step.act.events:
            self.examples.setdefault(name_of(type(event)), abridged(as_json(event)))
        return step

    def table_wide(self, ruleset):
        game = OfflineGame(replace(ruleset, version=2), rules_version=1, now=lambda: TIME)
        for step in game.steps:
            for message in (step.act.command, *step.act.events):
                self.examples.setdefault(name_of(type(message)), abridged(as_json(message)))
        kind, entries = next(iter(abridged(as_json(game.steps[0].act.events[0]))["content"].items()))
        for command in (
            {"type": "start_session", "title": "Low tide"},
            {"type": "note", "text": "The harbourmaster is lying.", "visibility": "blind"},
            {"type": "reveal", "act": game.head + 2},
            {"type": "note", "text": "The tide turns."},
            {"type": "undo", "acts": [game.head + 4], "reason": "Not yet"},
            {"type": "redo", "ruling": game.head + 5},
            {"type": "amend", "act": game.head + 4, "command": {"type": "note", "text": "The tide is out."}},
            {"type": "rewind", "to": game.head + 3},
            {"type": "roll_dice", "expression": "2d6+1 # loot"},
            {"type": "insert", "before": game.head + 9, "command": {"type": "note", "text": "The chest is unlocked."}},
            {"type": "request_ruling", "ruling": {"type": "undo", "acts": [game.head + 9]}, "reason": "Wrong dice"},
            {"type": "decline_request", "request": game.head + 11, "reason": "It stands"},
            {"type": "change_settings", "settings": {"entered_dice": False}},
            {"type": "define_content", "content": {kind: entries}},
            {"type": "erase_text", "act": game.head + 4, "reason": "Personal details"},
            {"type": "rotate_seeds"},
            {"type": "upgrade_rules"},
            {"type": "end_session", "summary": "The boat is still in pawn."},
        ):
            self.play(game, ruleset.codec.read_command(command))
        for command in (ChangeRole("dee", Role.SPECTATOR), ReplaceToken("dee"), RemoveMember("dee"), Fork(), Import()):
            self.play(game, command)

    def bots(self, ruleset):
        wanted = {
            name_of(kind) for kind in (*ruleset.rule_for, *(one for one in ruleset.events if not one.only_in_rulings))
        }
        for seed in range(MOST_GAMES):
            # The first game is plain play, so that everyday commands get everyday examples.
            game, rng = OfflineGame(ruleset, seed=seed), Random(seed)
            for _ in range(ACTS):
                for member, command in ruleset.bot(game.table, rng, seed > 0):
                    with suppress(Refusal):
                        self.moment(game, self.play(game, command, member))
                        break
            if wanted <= set(self.examples):
                return

    def moment(self, game, step):
        if (state := pascal(f"{game.ruleset.id}.state")) not in self.examples and game.state()["prompts"]:
            view = game.state()
            prompt = view["prompts"][0]
            sheet = prompt["character"] or next(iter(view["sheets"]))
            self.examples[state] = view | {"sheets": {sheet: view["sheets"][sheet]}, "prompts": [prompt]}
            act = as_json(show_step(game.projection, step, game.viewer("gm")))
            act |= {"time": TIME, "digest": "71be" * 16, "hash": "9f2c" * 16}
            for name, example in (("Act", act), ("PlayedAct", act | {"prompts": [prompt]}), ("Prompt", prompt)):
                self.examples.setdefault(name, example)


def as_sent(value):
    """As a person would write it: without the fields that have their defaults."""
    if isinstance(value, tuple):
        return [as_sent(item) for item in value]
    if not isinstance(value, Struct):
        return as_json(value)
    config = value.__struct_config__
    sent = {config.tag_field: config.tag} if config.tag else {}
    for field in structs.fields(value):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if getattr(value, field.name) != default:
            sent[field.encode_name] = as_sent(getattr(value, field.name))
    return sent


def abridged(event):
    if event["type"] != "game_created":
        return event
    return event | {"content": {kind: dict(list(entries.items())[:1]) for kind, entries in event["content"].items()}}


def harvested():
    harvest = Harvest()
    harvest.table_wide(RULESETS[0])
    for ruleset in RULESETS:
        harvest.bots(ruleset)
    lines = (f"{json.dumps(name)}: {json.dumps(one)}" for name, one in sorted(harvest.examples.items()))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def problem_tables():
    tables = {"every game": meanings()}
    tables |= {one.name: {status: own_codes(one, status) for status in sorted(one.refusals)} for one in RULESETS}
    lines = []
    for whose, statuses in tables.items():
        rows = [f"| {status} | `{code}` | {why} |" for status, codes in statuses.items() for code, why in codes.items()]
        lines += [f"## Codes of {whose}", "", "| status | code | meaning |", "|---|---|---|", *rows, ""] if rows else []
    return "\n".join(lines)


if __name__ == "__main__":
    PROBLEMS.write_text(PROBLEMS.read_text().partition("## Codes of")[0] + problem_tables())
    EXAMPLES.write_text(harvested())
