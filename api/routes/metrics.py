"""Metrics."""

from api.http.call import Call
from api.http.operations import operation
from api.http.responses import Whole
from service.runtime.metrics import exposition


@operation("GET", "/metrics", public=True, documented=False)
async def read_metrics(call: Call) -> Whole:
    """This node's counts, for Prometheus."""
    return Whole(exposition(), "text/plain; version=0.0.4; charset=utf-8")
