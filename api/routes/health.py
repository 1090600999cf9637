"""Health."""

from typing import Literal

from api.http.call import Call
from api.http.operations import operation
from events.messages import Record
from events.refusals import Unavailable


class Health(Record, frozen=True):
    """All is well."""

    status: Literal["ok"] = "ok"


@operation("GET", "/health/live", public=True)
async def check_live(call: Call) -> Health:
    """Whether the process is running."""
    return Health()


@operation("GET", "/health/ready", public=True)
async def check_ready(call: Call) -> Health:
    """Whether this node can serve games: Postgres can take a write, and the node is not stopping."""
    if call.node.stopping:
        raise Unavailable("unavailable", "This node is stopping.")
    await call.node.database.require_writable()
    return Health()
