"""What a member might do now, as buttons."""

from collections.abc import Iterator

from service.rules import kit
from service.rules.freeform.fights import EndFight, EndTurn, JoinFight, LeaveFight, StartFight
from service.rules.freeform.state import HP, Character, Game
from service.rules.freeform.tags import AddTag, RemoveTag
from service.rules.freeform.tracks import Adjust, Roll, amount_of

DICE = ("d20", "d4", "d6", "2d6", "d8", "d10", "d12", "d%")
ROLLS_OFFERED = 3


def offers(game: Game, viewer: kit.Viewer, character: str | None) -> Iterator[kit.Offer]:
    return (offer._replace(label=kit.fitted(offer.label)) for offer in _offers(game, viewer, character))


def _offers(game: Game, viewer: kit.Viewer, character: str | None) -> Iterator[kit.Offer]:
    names, combat = kit.told_apart(game.characters), game.combat
    if character:
        yield from _for_character(game, viewer, game.characters[character], names[character])
    elif combat:
        if combat.turn and viewer.member not in game.answerers(game.characters[combat.turn.character].owner):
            yield kit.Offer(f"End {names[combat.turn.character]}'s turn", EndTurn(combat.turn.character))
        yield kit.Offer("End the fight", EndFight())
    elif viewer.is_gm and game.characters:
        yield kit.Offer("Start a fight", StartFight({id_: _initiative(one) for id_, one in game.characters.items()}))


def _initiative(one: Character) -> str:
    return "d20+@initiative" if "initiative" in map(kit.plain, one.values) else "d20"


def _for_character(game: Game, viewer: kit.Viewer, one: Character, name: str) -> Iterator[kit.Offer]:
    seen = kit.rolls_seen(game, game.rolls, viewer)
    # A roll that was secret is not offered again in the open.
    own = [roll for number, roll in seen.items() if roll.character == one.id and number not in game.secrets]
    rolls = [(roll.expression, roll.label) for roll in own[::-1] if roll.expression]
    usual = [(expression, None) for expression in (*DICE, *(f"d20+@{value}" for value in one.values))]
    for expression, label in dict.fromkeys([*list(dict.fromkeys(rolls))[: 2 * ROLLS_OFFERED], *usual]):
        text = f"{name}: roll {expression}" + (f" ({label})" if label else "")
        yield kit.Offer(text, Roll(character=one.id, expression=expression, label=label))
    for track in one.tracks:
        by = kit.Input("by", "By how much? A loss is negative.", "number")
        yield kit.Offer(f"{name}: change {track}", Adjust(character=one.id, track=track, by=-1), by)
    if hp := one.track_called(game.settings.down_at_zero or HP) or next(iter(one.tracks), None):
        adjust, now = Adjust(character=one.id, track=hp), one.tracks[hp]
        for number, roll in list(seen.items())[: -ROLLS_OFFERED - 1 : -1]:
            for verb, amount, fields in (
                ("lose", -roll.total, {"lose": number}),
                ("lose half,", -(roll.total // 2), {"lose": number, "half": True}),
                ("gain", roll.total, {"gain": number}),
            ):
                if roll.total > 0 and now.at(now.value + amount) != now:
                    text = f"{name}: {verb} {amount_of(amount, hp)} ({roll.label or 'the roll'} in act {number})"
                    yield kit.Offer(text, kit.replace(adjust, **fields))
    yield kit.Offer(f"{name}: add a tag", AddTag(one.id, "marked"), kit.Input("tag", "Which tag?"))
    yield from (kit.Offer(f'{name}: remove "{tag}"', RemoveTag(one.id, tag)) for tag in one.tags)
    if game.combat and one.id in game.combat.characters:
        yield kit.Offer(f"{name}: leave the fight", LeaveFight(one.id))
    elif game.combat:
        yield kit.Offer(f"{name}: join the fight", JoinFight(one.id, _initiative(one)))
