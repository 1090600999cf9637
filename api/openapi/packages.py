"""Keeping a package that cannot be described from spoiling the document for everyone."""

from collections.abc import Sequence

import structlog

from api.http.operations import Operation
from api.openapi.document import document_of
from service.rules.registry import RULESET_IDS, packages, ruleset_named

log = structlog.get_logger()


def vet_packages(operations: Sequence[Operation]) -> None:
    """At start-up: load the installed rulesets, skip any that the document cannot hold, and log those skipped."""
    accepted = list(RULESET_IDS)
    for id_ in list(packages().rulesets):
        try:
            document_of(operations, [ruleset_named(one) for one in (*accepted, id_)])
        except Exception as error:
            packages().skip(id_, f"It cannot be described in OpenAPI: {error}")
        else:
            accepted.append(id_)
    for skipped in packages().skipped:
        log.error("ruleset_skipped", entry_point=skipped.entry_point, reason=skipped.reason)
