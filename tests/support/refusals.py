"""Every refusal that the source can raise, found by reading it."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

from events import refusals
from service.rules.registry import RULESET_IDS

ROOT = Path(__file__).parents[2]
STATUSES = {name: kind.status for name, kind in vars(refusals).items() if hasattr(kind, "status")}


class Raised(NamedTuple):
    # None where the code is not a literal: it is passed on from another refusal, or made up at run time.
    code: str | None
    status: int
    ruleset: str | None
    detail: str
    extras: tuple[str, ...]
    place: str
    source: str


@cache
def raised_in_source():
    paths = sorted(path for top in ("api", "events", "projections", "service") for path in (ROOT / top).rglob("*.py"))
    return [raised for path in paths for raised in raised_in(path.read_text(), path.relative_to(ROOT))]


def raised_in(source, path):
    ruleset = next((part for part in path.parts if part in RULESET_IDS), None)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in STATUSES and len(node.args) > 1:
            extras = tuple(keyword.arg for keyword in node.keywords if keyword.arg)
            for code in _literals(node.args[0]):
                place, written = f"{path}:{node.lineno}", ast.unparse(node.args[0])
                yield Raised(code, STATUSES[node.func.id], ruleset, _words(node.args[1]), extras, place, written)


def _literals(node):
    if isinstance(node, ast.IfExp):
        return [*_literals(node.body), *_literals(node.orelse)]
    return [node.value if isinstance(node, ast.Constant) else None]


def _words(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_words, node.values))
    return node.value if isinstance(node, ast.Constant) else "…"
