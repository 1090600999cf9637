"""Hunt: a game that is here only to show the hooks of adding-a-ruleset.md."""

from service.rules import kit


class Join(kit.NewCharacter, frozen=True, kw_only=True, tag="hunt.join"):
    """Join the hunt."""

    name: kit.Name
    owner: kit.Id | None = None


class Release(kit.NewEnemies, frozen=True, kw_only=True, tag="hunt.release"):
    """GM: let beasts loose. Only the GM knows their lair."""

    name: kit.Name
    lair: kit.Name | None = None


class Shoot(kit.Rolling, frozen=True, tag="hunt.shoot"):
    """Fire your gun. A 4 or more hits."""

    character: kit.Name
    visibility: kit.Visibility = kit.Visibility.PUBLIC


class Reload(kit.Command, frozen=True, tag="hunt.reload"):
    """Load your gun again."""

    character: kit.Name


class Boast(kit.Command, frozen=True, tag="hunt.boast"):
    """Claim any number of hits."""

    character: kit.Name
    hits: kit.Amount


class Track(kit.RollingExpression, frozen=True, kw_only=True, tag="hunt.track"):
    """Roll any dice. `@hits` is how many hits you have."""

    character: kit.Name


class Arrived(kit.Event, frozen=True, tag="hunt.arrived"):
    character: str
    name: str
    kind: str
    owner: str | None


class Shot(kit.Event, frozen=True, tag="hunt.shot"):
    character: str
    face: int
    hit: bool


class Reloaded(kit.Event, frozen=True, tag="hunt.reloaded"):
    character: str


class Boasted(kit.Event, frozen=True, tag="hunt.boasted"):
    character: str
    hits: int


class Figure(kit.Sheet, frozen=True, kw_only=True):
    hits: int = 0
    loaded: bool = True


class Hunt(kit.Table, frozen=True, kw_only=True):
    sheets: dict[str, Figure] = {}


class HuntView(kit.View, frozen=True, kw_only=True):
    sheets: dict[str, Figure]


def evolve(table, event):
    one = table.sheets.get(event.character)
    match event:
        case Arrived():
            one = Figure(id=event.character, name=event.name, kind=event.kind, owner=event.owner)
        case Shot():
            one = kit.replace(one, hits=one.hits + event.hit, loaded=False)
        case Reloaded():
            one = kit.replace(one, loaded=True)
    return kit.replace(table, sheets=table.sheets | {one.id: one})


def narrate(view, events):
    for event in events:
        name = kit.character_name(view, event.character)
        match event:
            case Arrived(owner=None):
                yield f"{event.name} appears."
            case Arrived():
                yield kit.Mention(f"{event.name} joins, played by ", event.owner, ".")
            case Shot():
                yield kit.Line(f"{name} shoots: {event.face}.", dice=(kit.Die(event.face),), label=f"{name} shoots")
                yield kit.Line("A hit.", outcome="Hit", tone="good") if event.hit else "A miss."
            case Reloaded():
                yield f"{name} reloads."
            case Boasted():
                yield f"{name} claims {kit.counted(event.hits, 'hit')}."


def admit_join(table, command, asker):
    kit.require_room(table.sheets)
    command = kit.with_id(table, command, table.sheets, asker)
    return kit.replace(command, owner=asker.owner_for(table, command.owner))


def join(table, command, context):
    kit.require_unused(table.sheets, kit.id_of(command))
    yield Arrived(kit.id_of(command), command.name, "character", command.owner)


def admit_release(table, command, asker):
    return kit.admit_enemies(table, command, command.name, table.sheets, asker)


def release(table, command, context):
    for id_, name in kit.arrivals(command, command.name):
        kit.require_unused(table.sheets, id_)
        yield Arrived(id_, name, "enemy", None)


def admit_own(table, command, asker):
    one = kit.find(table.sheets, command.character, "character")
    asker.require_control(one.owner, one.name)
    return kit.replace(command, character=one.id)


def shoot(table, command, context):
    one = kit.by_id(table.sheets, command.character, "character")
    (face,) = context.dice.roll("pool", 1, entered=command.dice)
    yield Shot(one.id, face, hit=face >= 4)


def forecast_shoot(table, command, asker):
    return kit.Preview(pool=kit.Pool(dice=1, parts=()), odds={"hit": 1 / 2, "miss": 1 / 2})


def reload(table, command, context):
    one = kit.by_id(table.sheets, command.character, "character")
    if one.loaded:
        raise kit.Moot("already_loaded", f"{one.name}'s gun is loaded.")
    yield Reloaded(one.id)


def boast(table, command, context):
    yield Boasted(kit.by_id(table.sheets, command.character, "character").id, command.hits)


def admit_track(table, command, asker):
    command = admit_own(table, command, asker)
    return kit.resolved(command, values(table, command))


def forecast_track(table, command, asker):
    return kit.foreseen(command, values(table, command))


def track(table, command, context):
    yield kit.rolled(command, command.character, context, values(table, command))


def values(table, command):
    return {"hits": kit.by_id(table.sheets, command.character, "character").hits}


def prompts(table, viewer):
    for one in table.sheets.values():
        if not one.loaded:
            yield kit.Prompt(
                id=f"{one.id}.reload",
                kind="reload",
                character=one.id,
                members=table.answerers(one.owner),
                text=f"{one.name}'s gun is empty.",
                options=(kit.Option("reload", "Reload", Reload(one.id), default=True),),
            )


def moving_on(table, command):
    empty = [one.id for one in table.sheets.values() if not one.loaded]
    return Reload(empty[0]) if empty and isinstance(command, Shoot) else None


def offers(table, viewer, character):
    if character:
        yield kit.Offer("Shoot", Shoot(character))
        yield kit.Offer("Boast", Boast(character, hits=1), kit.Input("hits", "How many hits?", "number"))


def redact_command(table, command, viewer):
    return kit.replace(command, lair=None) if isinstance(command, Release) else command


RULESET = kit.Ruleset(
    name="Hunt",
    rules=[
        kit.Rule(Join, admit_join, join),
        kit.Rule(Release, admit_release, release, gm_only=True),
        kit.Rule(Shoot, admit_own, shoot, forecast_shoot),
        kit.Rule(Reload, admit_own, reload),
        kit.Rule(Boast, admit_own, boast),
        kit.Rule(Track, admit_track, track, forecast_track),
    ],
    events=[Arrived, Shot, Reloaded, Boasted],
    refusals={409: {"already_loaded": "The gun needs no reloading."}},
    moving_on=moving_on,
    offers=offers,
    projection=kit.Projection(
        ruleset="hunt",
        blank=Hunt(),
        evolve=evolve,
        view_type=HuntView,
        view=lambda table, viewer: HuntView(sheets=table.sheets),
        narrate=narrate,
        prompts=prompts,
        redact_command=redact_command,
    ),
)
