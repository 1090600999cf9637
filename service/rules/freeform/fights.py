"""An order of turns. The turn belongs to a character, and passes to the first in the order who has not had one."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from service.rules import kit
from service.rules.freeform import tags
from service.rules.freeform.state import Character, Combat, Combatant, FreeformView, Game, Number, Turn

Initiative = Annotated[
    Number | kit.Formula | None, kit.Meta(description="A number, or an expression such as `d20+@dex`.")
]


class StartFight(kit.Command, frozen=True, tag="freeform.start_fight"):
    """GM: start a fight. The highest initiative goes first, and ties go in the order given."""

    initiative: Annotated[dict[kit.Name, Initiative], kit.Meta(min_length=1, max_length=500)]


class JoinFight(kit.Command, frozen=True, tag="freeform.join_fight"):
    """Take a place in the order. If the round has passed that place, the first turn comes in the next."""

    character: kit.Name
    initiative: Initiative = None


class LeaveFight(kit.Command, frozen=True, tag="freeform.leave_fight"):
    """Give up a place in the order."""

    character: kit.Name


class EndTurn(kit.Command, frozen=True, tag="freeform.end_turn"):
    """End the present turn. The last one ends the round."""

    character: Annotated[kit.Name | None, kit.Meta(description="By default, whoever has the turn.")] = None


class EndFight(kit.Command, frozen=True, tag="freeform.end_fight"):
    """GM: end the fight."""


class Started(kit.Event, frozen=True, tag="freeform.fight_started"):
    """A fight began."""

    fight: int


class Joined(kit.Event, frozen=True, tag="freeform.fight_joined"):
    """A character took a place in the order, from round `since`. If `concealed`, only the GM sees how."""

    character: str
    initiative: int
    since: int
    expression: str | None
    dice: tuple[kit.RolledDie, ...]
    concealed: bool


class Left(kit.Event, frozen=True, tag="freeform.fight_left"):
    """A character left the fight."""

    character: str
    name: str


class RoundStarted(kit.Event, frozen=True, tag="freeform.round_started"):
    """A round began."""

    round: int


class TurnStarted(kit.Event, frozen=True, tag="freeform.turn_started"):
    """A character's turn began."""

    character: str


class TurnEnded(kit.Event, frozen=True, tag="freeform.turn_ended"):
    """A character has had this round's turn."""

    character: str


class Ended(kit.Event, frozen=True, tag="freeform.fight_ended"):
    """A fight ended, in its `rounds`th round."""

    rounds: int


FightEvent = Started | Joined | Left | RoundStarted | TurnStarted | TurnEnded | Ended


def _combat(game: Game) -> Combat:
    if game.combat is None:
        raise kit.Moot("no_fight", "There is no fight.")
    return game.combat


def _fighter(game: Game, id_: str) -> Character:
    if id_ not in _combat(game).characters:
        name = game.characters[id_].name if id_ in game.characters else id_
        raise kit.Moot("not_in_fight", f"{name} is not in the fight.")
    return game.characters[id_]


def admit_start(game: Game, command: StartFight, asker: kit.Asker) -> StartFight:
    initiative: dict[str, Initiative] = {}
    for asked, given in command.initiative.items():
        one = kit.find(game.characters, asked, "character")
        if one.id in initiative:
            raise kit.Malformed("invalid_field", f"`initiative` names {one.name} twice.", field="initiative")
        initiative[one.id] = _tidied(one, given, f"initiative.{asked}")
    return StartFight(initiative)


def admit_join(game: Game, command: JoinFight, asker: kit.Asker) -> JoinFight:
    one = game.controlled(command.character, asker)
    return JoinFight(one.id, _tidied(one, command.initiative, "initiative"))


def _tidied(one: Character, given: Initiative, field: str) -> Initiative:
    return given if isinstance(given, int) else kit.parse("d20" if given is None else given, one.values, field).text


def start(game: Game, command: StartFight, context: kit.Context[Game]) -> Iterator[kit.Event]:
    if game.combat:
        raise kit.Moot("fight_under_way", "A fight is already under way.")
    yield Started(context.number)
    # The fight goes ahead without anyone whom a ruling has taken out of the game.
    yield from _take_places(
        context, {id_: given for id_, given in command.initiative.items() if id_ in game.characters}
    )
    yield RoundStarted(1)


def join(game: Game, command: JoinFight, context: kit.Context[Game]) -> Iterator[kit.Event]:
    if (one := game.character(command.character)).id in _combat(game).characters:
        raise kit.Moot("already_in_fight", f"{one.name} is already in the fight.")
    yield from _take_places(context, {one.id: command.initiative})


def _take_places(context: kit.Context[Game], initiative: Mapping[str, Initiative]) -> Iterator[kit.Event]:
    game, combat = context.now, _combat(context.now)
    reached = next((one.initiative for one in combat.order if combat.turn == Turn(one.character)), None)
    # All are read before any is rolled, since nothing may be refused once a die has fallen.
    read = {id_: kit.parse(str(given), game.characters[id_].values) for id_, given in initiative.items()}
    for id_, expression in read.items():
        concealed = game.conceals(id_)
        dice, total = kit.rolled_as(f"initiative.{id_}", expression, context.dice, secret=concealed)
        since = combat.round + (reached is not None and total > reached)
        yield Joined(id_, total, since, expression.text if dice else None, dice, concealed)


def admit_own(game: Game, command: Any, asker: kit.Asker) -> Any:
    return kit.replace(command, character=game.controlled(command.character, asker).id)


def leave(game: Game, command: LeaveFight, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = _fighter(game, command.character)
    if _combat(game).turn == Turn(one.id):
        yield TurnEnded(one.id)
    yield Left(one.id, one.name)


def admit_end_turn(game: Game, command: EndTurn, asker: kit.Asker) -> EndTurn:
    if (turn := _combat(game).turn) is None:
        raise kit.Refusal("no_turn", "Nobody in the fight can act.")
    one = game.controlled(command.character or turn.character, asker)
    if one.id != turn.character and not asker.vouched:
        raise kit.Refusal("not_your_turn", f"It is {game.characters[turn.character].name}'s turn, not {one.name}'s.")
    return EndTurn(one.id)


def end_turn(game: Game, command: EndTurn, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = _fighter(game, command.character or "")
    if one.is_down(game.settings):
        raise kit.Moot("no_turn", f"{one.name} is down, and has no turn.")
    # After a ruling the order may differ from the one that the table played in. Rounds then follow what was played.
    if one.id in _combat(game).acted:
        yield from _next_round(game)
    yield TurnEnded(one.id)


def end(game: Game, command: EndFight, context: kit.Context[Game]) -> Iterator[kit.Event]:
    yield Ended(_combat(game).round)


def _next_round(game: Game) -> Iterator[kit.Event]:
    yield from tags.count_down(game)
    yield RoundStarted(_combat(game).round + 1)


def advance(context: kit.Context[Game]) -> Iterator[kit.Event]:
    """See that the turn is with someone who can take it, if anyone can."""
    while combat := (game := context.now).combat:
        able = [one for one in combat.order if not game.characters[one.character].is_down(game.settings)]
        due = (one.character for one in able if one.character not in combat.acted and one.since <= combat.round)
        if combat.turn and combat.turn.character not in [one.character for one in able]:
            yield TurnEnded(combat.turn.character)
        elif combat.turn or not able:
            return
        elif first := next(due, None):
            yield TurnStarted(first)
        else:
            yield from _next_round(game)


def prompts(game: Game, viewer: kit.Viewer) -> Iterator[kit.Prompt]:
    if (combat := game.combat) and combat.turn:
        one = game.characters[combat.turn.character]
        yield kit.Prompt(
            id=f"{combat.id}.turn.{combat.round}.{one.id}",
            kind="turn",
            character=one.id,
            members=game.answerers(one.owner),
            text=f"Round {combat.round}: it is {one.name}'s turn.",
            options=(kit.Option("end", "End turn", EndTurn(one.id)),),
        )


def evolve(game: Game, event: FightEvent) -> Game:
    if isinstance(event, Started | Ended):
        return kit.replace(game, combat=Combat(event.fight) if isinstance(event, Started) else None)
    combat = _combat(game)
    if isinstance(event, Left | TurnEnded) and combat.turn == Turn(event.character):
        combat = kit.replace(combat, turn=None)
    match event:
        case Joined():
            order = (*combat.order, Combatant(event.character, event.initiative, event.since))
            combat = kit.replace(combat, order=tuple(sorted(order, key=lambda one: -one.initiative)))
        case Left():
            combat = kit.replace(combat, order=tuple([one for one in combat.order if one.character != event.character]))
        case RoundStarted():
            combat = kit.replace(combat, round=event.round, turn=None, acted=())
        case TurnStarted():
            combat = kit.replace(combat, turn=Turn(event.character))
        case TurnEnded():
            combat = kit.replace(combat, acted=(*combat.acted, event.character))
    return kit.replace(game, combat=combat)


def narrate(view: FreeformView, event: FightEvent) -> Iterator[kit.Sentence]:
    name = kit.character_name(view, getattr(event, "character", ""))
    match event:
        case Started():
            yield "A fight begins."
        case Joined() if event.dice:
            yield kit.roll_in_words(name, event.expression, "initiative", event.dice, event.initiative)
        case Joined():
            yield f"{name} has initiative {event.initiative}."
        case Left():
            yield f"{event.name} leaves the fight."
        case RoundStarted():
            yield f"Round {event.round}."
        case TurnStarted():
            yield f"It is {name}'s turn."
        case TurnEnded():
            yield f"{name}'s turn ends."
        case Ended():
            yield f"The fight ends after {kit.counted(event.rounds, 'round')}."
