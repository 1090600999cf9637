"""Metrics."""

from api.http.call import Call
from api.http.operations import operation
from api.http.responses import Response
from service.runtime.metrics import exposition


@operation("GET", "/metrics", public=True, documented=False)
async def read_metrics(call: Call) -> Response:
    """This node's counts, for Prometheus."""
    return Response(exposition(), "text/plain; version=0.0.4; charset=utf-8")
