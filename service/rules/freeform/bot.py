"""A table that plays a d20 game: monsters appear, blows are traded, and the party rests."""

from collections.abc import Iterator
from random import Random

from service.rules import kit
from service.rules.freeform.characters import AddEnemy, CreateCharacter, EditCharacter, RemoveCharacter, TrackGiven
from service.rules.freeform.fights import EndFight, EndTurn, JoinFight, LeaveFight, StartFight
from service.rules.freeform.state import HP, Character, Game
from service.rules.freeform.tags import AddTag, RemoveTag
from service.rules.freeform.tracks import Adjust, Roll

HEROES = (("Brannoc", 30, 1), ("Sefa", 22, 4), ("Quill", 18, 2), ("Marrow", 26, 0))
MONSTERS = (("Bog lurker", 14, 2), ("Lantern wraith", 30, 1), ("Tunnel rat", 6, 3))
ATTACKS = ("d20+@attack", "d20+@attack", "2d20kh+@attack")
TAGS = ("prone", "frightened", "blessed")
GM = kit.BOT_GM


def moves(game: Game, rng: Random, thorough: bool) -> Iterator[kit.Move]:
    for player, (name, hp, dex) in zip(kit.BOT_PLAYERS, HEROES, strict=True):
        if name.lower() not in game.characters:
            tracks, values = {HP: TrackGiven(max=hp), "gold": TrackGiven(10)}, {"attack": 5, "dex": dex, "armour": 14}
            yield kit.Move(player, CreateCharacter(id=name.lower(), name=name, tracks=tracks, values=values))
    if game.session is None:
        yield kit.Move(GM, kit.StartSession("Under the weir"))
    everyone = [one for one in game.characters.values() if HP in one.tracks]
    if everyone and rng.random() < (0.2 if thorough else 0.03):
        yield kit.Move(GM, rng.choice(_asides(rng.choice(everyone), rng)[: None if thorough else 1]))
    standing = [one for one in everyone if one.tracks[HP].value]
    if (combat := game.combat) and combat.turn and len({one.kind for one in standing}) > 1:
        yield from (kit.Move(GM, JoinFight(one.id)) for one in standing if one.id not in combat.characters)
        yield from (kit.Move(GM, LeaveFight(one.id)) for one in everyone if one not in standing)
        yield from _turn(game, game.characters[combat.turn.character], standing, rng)
    yield kit.Move(GM, EndFight())
    yield from (
        kit.Move(GM, RemoveCharacter(one.id)) for one in everyone if one.kind == "enemy" and one not in standing
    )
    for one in everyone:
        if one.kind != "enemy" and (hp_now := one.tracks[HP]).value != hp_now.max:
            yield kit.Move(GM, Adjust(character=one.id, track=HP, to=hp_now.max or 0))
    if any(one.kind == "enemy" for one in standing):
        yield kit.Move(GM, StartFight({one.id: "d20+@dex" for one in standing}))
    name, hp, count = rng.choice(MONSTERS)
    values = {"attack": 3, "dex": 1, "armour": 12}
    yield kit.Move(
        GM,
        AddEnemy(id=name.lower().split()[-1], name=name, count=count, tracks={HP: TrackGiven(max=hp)}, values=values),
    )


def _turn(game: Game, one: Character, standing: list[Character], rng: Random) -> Iterator[kit.Move]:
    """The last act says how far the turn has got. The GM applies the damage, and then the turn ends."""
    member, target = game.answerers(one.owner)[0], rng.choice([other for other in standing if other.kind != one.kind])
    last, earlier = game.rolls.get(game.at), game.rolls.get(game.at - 1)
    if last and last.label == "damage":
        yield kit.Move(GM, Adjust(character=target.id, track=HP, lose=game.at, half=rng.random() < 0.1))
    elif last and last.label == "attack" and last.total >= target.values.get("armour", 0):
        yield kit.Move(member, Roll(character=one.id, expression=rng.choice(("d8+3", "2d6+1")), label="damage"))
    elif not (last or (earlier and earlier.character == one.id and earlier.label == "damage")):
        yield kit.Move(member, Roll(character=one.id, expression=rng.choice(ATTACKS), label="attack"))
    yield kit.Move(member, EndTurn())


def _asides(one: Character, rng: Random) -> list[kit.Command]:
    return [
        AddTag(one.id, rng.choice(TAGS), rng.randint(1, 2)),
        RemoveTag(one.id, next(iter(one.tags), TAGS[0])),
        EditCharacter(character=one.id, values={"dex": rng.randint(0, 4)}),
        Adjust(character=one.id, track=rng.choice(list(one.tracks)), by=rng.randint(-3, 3)),
        Roll(character=one.id, expression="d20+@dex", label="stealth", visibility=kit.Visibility.BLIND),
        LeaveFight(one.id),
    ]
