"""How a game of Valoria is folded and shown."""

from events.valoria.content import ValoriaContent, ValoriaSettings
from projections.projection import Projection
from projections.valoria.bounds import out_of_bounds
from projections.valoria.facts import facts
from projections.valoria.fold import evolve
from projections.valoria.narration import narrate
from projections.valoria.narration.changes import narrate_change
from projections.valoria.prompts import prompts
from projections.valoria.state import ValoriaTable
from projections.valoria.views import ValoriaView, redact_command, redact_event, view

PROJECTION = Projection(
    ruleset="valoria",
    fold_version=2,
    character_fields=("character", "enemy", "target", "payer", "id"),
    blank=ValoriaTable(settings=ValoriaSettings(), content=ValoriaContent()),
    view_type=ValoriaView,
    evolve=evolve,
    out_of_bounds=out_of_bounds,
    view=view,
    prompts=prompts,
    redact_command=redact_command,
    redact_event=redact_event,
    secret_content=frozenset({"bestiary"}),
    narrate=narrate,
    narrate_change=narrate_change,
    facts=facts,
)
