"""An act as the bytes that are stored: its open and sealed parts, linked to the act before."""

from events.act import Act
from events.chain import Link, link_to
from events.codec import encode, encoded_ahead
from events.refusals import Unavailable
from projections.prose import listed
from projections.showing.redaction import redact
from projections.table import Table
from projections.views import SPECTATOR
from service.engine.rulings.sizes import let_go
from service.rules.ruleset import AnyRuleset


def seal(ruleset: AnyRuleset, act: Act, after: Table, previous: bytes, salt: bytes) -> Link:
    whole = encode(encoded_ahead(act))
    # The log cannot be mended, so nothing enters it that could not be read back.
    try:
        let_go([ruleset.codec.read_act(whole)])
    except Unavailable as unreadable:
        undeclared = [type(event).__name__ for event in act.events if type(event) not in ruleset.codec.events]
        mend = f"Add {listed(undeclared)} to its `events`" if undeclared else f"{unreadable.__cause__}"
        raise RuntimeError(f"The ruleset {ruleset.id} made an act that cannot be read back. {mend}.") from unreadable
    public = redact(ruleset.projection, after, act, SPECTATOR)
    open_part, sealed = (whole, b"") if public is act else (encode(encoded_ahead(public)), whole)
    return link_to(previous, open_part, sealed, salt)
