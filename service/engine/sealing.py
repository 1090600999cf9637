"""An act as the bytes that are stored: its open and sealed parts, linked to the act before."""

from events.act import Act
from events.chain import Link, link_to
from events.codec import encode
from projections.showing.redaction import redact
from projections.table import Table
from projections.views import SPECTATOR
from service.rules.ruleset import AnyRuleset


def seal(ruleset: AnyRuleset, act: Act, after: Table, previous: bytes, salt: bytes) -> Link:
    whole = encode(act)
    # The log cannot be mended, so nothing enters it that could not be read back.
    ruleset.codec.read_act(whole)
    public = redact(ruleset.projection, after, act, SPECTATOR)
    open_part, sealed = (whole, b"") if public is act else (encode(public), whole)
    return link_to(previous, open_part, sealed, salt)
