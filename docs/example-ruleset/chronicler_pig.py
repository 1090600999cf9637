"""Pig: roll a die into your pot as often as you dare, then bank it. A 1 spills the pot."""

from service.rules import kit


class Join(kit.Command, frozen=True, tag="pig.join"):
    """Bring a character to the table."""

    id: kit.Id
    name: kit.Name
    owner: kit.Id | None = None


class Roll(kit.Rolling, frozen=True, tag="pig.roll"):
    """Roll a die into your pot."""

    character: kit.Name


class Bank(kit.Command, frozen=True, tag="pig.bank"):
    """Add your pot to your score."""

    character: kit.Name


class Joined(kit.Event, frozen=True, tag="pig.joined"):
    character: str
    name: str
    owner: str | None


class Rolled(kit.Event, frozen=True, tag="pig.rolled"):
    character: str
    face: int
    gain: int


class Banked(kit.Event, frozen=True, tag="pig.banked"):
    character: str
    amount: int


class Player(kit.Sheet, frozen=True, kw_only=True):
    pot: int = 0
    score: int = 0


class Pig(kit.Table, frozen=True, kw_only=True):
    players: dict[str, Player] = {}


class PigView(kit.View, frozen=True, kw_only=True):
    sheets: dict[str, Player]


def evolve(table, event):
    match event:
        case Joined(character=id_, name=name, owner=owner):
            player = Player(id=id_, name=name, owner=owner)
        case Rolled(character=id_, gain=gain):
            player = kit.replace(table.players[id_], pot=table.players[id_].pot + gain)
        case Banked(character=id_, amount=amount):
            player = kit.replace(table.players[id_], pot=0, score=table.players[id_].score + amount)
    return kit.replace(table, players=table.players | {player.id: player})


def narrate(view, events):
    for event in events:
        name = view.sheets[event.character].name if event.character in view.sheets else event.character
        match event:
            case Joined():
                yield f"{event.name} joins the game."
            case Rolled(face=face, gain=gain):
                yield f"{name} rolls a {face}." if gain > 0 else f"{name} rolls a 1 and spills {-gain}."
            case Banked(amount=amount):
                yield f"{name} banks {kit.counted(amount, 'point')}."


def admit_join(table, command, asker):
    kit.require_room(table.players)
    return kit.replace(command, owner=asker.owner_for(table, command.owner))


def join(table, command, context):
    kit.require_unused(table.players, command.id)
    yield Joined(command.id, command.name, command.owner)


def admit_own(table, command, asker):
    player = kit.find(table.players, command.character, "character")
    asker.require_control(player.owner, player.name)
    return kit.replace(command, character=player.id)


def roll(table, command, context):
    player = kit.by_id(table.players, command.character, "character")
    (face,) = context.dice.roll("pool", 1, entered=command.dice)
    # Version 1 spilt the whole pot. Version 2 spills half.
    spilt = player.pot if table.rules_version < 2 else player.pot // 2
    yield Rolled(player.id, face, gain=-spilt if face == 1 else face)


def forecast_roll(table, command, asker):
    return kit.Preview(pool=kit.Pool(dice=1, parts=()), odds={"gain": 5 / 6, "spill": 1 / 6})


def bank(table, command, context):
    player = kit.by_id(table.players, command.character, "character")
    if player.pot == 0:
        raise kit.Moot("empty_pot", f"{player.name} has nothing to bank.")
    yield Banked(player.id, player.pot)


RULESET = kit.Ruleset(
    name="Pig",
    summary="Roll a die into your pot as often as you dare, then bank it.",
    version=2,
    rules=[
        kit.Rule(Join, admit_join, join),
        kit.Rule(Roll, admit_own, roll, forecast_roll),
        kit.Rule(Bank, admit_own, bank),
    ],
    events=[Joined, Rolled, Banked],
    refusals={409: {"empty_pot": "There is nothing in the pot to bank."}},
    projection=kit.Projection(
        ruleset="pig",
        blank=Pig(),
        evolve=evolve,
        view_type=PigView,
        view=lambda table, viewer: PigView(sheets=table.players),
        narrate=narrate,
    ),
)
