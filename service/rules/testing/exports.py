"""The export of a game in memory, held to all that `chronicler verify --rules` asks."""

import io

import msgspec

from events.words import Role
from service.audit.format import FORMAT, BadExport, ExportHeader, shows_entropy
from service.audit.rules import RulesCheck
from service.audit.verifying import Checked, Verification
from service.engine.accounts import all_accounted
from service.rules.testing.offline import OfflineGame, run
from service.transfer.exporting import act_line, line_of


def export(game: OfflineGame, by: str | None) -> list[bytes]:
    viewer = game.viewer(by)

    async def act_lines() -> list[bytes]:
        steps = all_accounted(game.history, game.history.played(game.projection.blank, game.head, game.head))
        return [act_line(game.projection, step, viewer) async for step in steps]

    lines = run(act_lines())
    acts = [msgspec.json.decode(line) for line in lines]
    header = ExportHeader(
        format=FORMAT,
        version=2 if shows_entropy(acts) or any("scrubbed" in act for act in acts) else 1,
        game="offline",
        ruleset=game.ruleset.id,
        name="A test",
        view=viewer.role,
        member=None if viewer.role is Role.SPECTATOR else by,
        acts=game.head,
        hash=game.position.hash.hex(),
    )
    return [line_of(header), *lines]


def require_verified(game: OfflineGame, by: str | None) -> None:
    rules = RulesCheck(game.ruleset, io.BytesIO())
    try:
        for item in Verification(io.BufferedReader(io.BytesIO(b"".join(export(game, by))))):
            if isinstance(item, Checked) and game.viewer(by).is_gm:
                run(rules.take(item))
    except BadExport as bad:
        played = f" The command was {game.steps[bad.act - 1].act.command}." if bad.act else ""
        raise AssertionError(f"The export of {by or 'a spectator'} fails `verify`. {bad.detail}{played}") from bad
