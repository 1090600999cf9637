"""Health."""

from typing import Annotated, Literal

from msgspec import Meta

from api.http.call import Call
from api.http.operations import NoQuery, operation
from events.messages import Record
from events.refusals import Unavailable


class Health(Record, frozen=True):
    """All is well."""

    status: Literal["ok"] = "ok"


class Readiness(NoQuery, frozen=True, kw_only=True):
    to: Annotated[Literal["read", "write"], Meta(description="With `read`, Postgres need only answer.")] = "write"


@operation("GET", "/health/live", public=True)
async def check_live(call: Call) -> Health:
    """Whether the process is running."""
    return Health()


@operation("GET", "/health/ready", public=True)
async def check_ready(call: Call, query: Readiness) -> Health:
    """Whether this node can serve games: Postgres can take a write, and the node is not stopping."""
    if call.node.stopping:
        raise Unavailable("unavailable", "This node is stopping.")
    database = call.node.database
    await (database.require_readable() if query.to == "read" else database.require_writable())
    return Health()
