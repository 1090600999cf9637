"""The server's side of a connection."""

from api.server.parsing import CarefulParsing
from api.server.stalls import DroppingStalled


class HttpConnection(CarefulParsing, DroppingStalled):
    """uvicorn's own, with both of our changes to it."""
