"""What play adds to the reports, and what a ruling says that it changed."""

from collections.abc import Iterator, Sequence
from functools import partial

from service.rules import kit
from service.rules.freeform.characters import Created
from service.rules.freeform.fights import Joined, RoundStarted
from service.rules.freeform.state import HP, FreeformView, Game, Sheet
from service.rules.freeform.tags import tag_in_words
from service.rules.freeform.tracks import Adjusted, change_in_words


def facts(game: Game, event: kit.Event) -> Iterator[kit.Fact]:
    if isinstance(event, Created):
        yield kit.Arrival(enemy_id=event.character, entry=None)
    elif isinstance(event, Adjusted):
        yield from _movement(game, event)
    elif combat := game.combat:
        # One who joins a round that is under way is counted in it.
        late = [event.character] if isinstance(event, Joined) and combat.turn and event.since == combat.round else []
        for id_ in combat.characters if isinstance(event, RoundStarted) else late:
            if (one := game.characters[id_]).kind == "enemy" and not one.is_down(game.settings):
                yield kit.FightTally(fight=combat.id, enemy_id=id_, enemy=one.name, rounds=1)


def _movement(game: Game, event: Adjusted) -> Iterator[kit.Fact]:
    assert event.track is not None
    assert event.now is not None
    one, roll = game.characters[event.character], game.rolls.get(event.roll or 0)
    change = event.now.value - one.tracks[event.track].value
    if change or event.amount:
        cause = "roll" if roll else "edit" if event.amount is None else "declared"
        lost = max(0, event.amount or 0) and (event.amount or 0) - change
        yield kit.Flow(
            character=one.id, resource=event.track, cause=cause, amount=change, lost=lost, secret=event.concealed
        )
    if change >= 0 or event.track != one.track_called(game.settings.down_at_zero or HP):
        return
    fight = game.combat.id if game.combat and one.id in game.combat.characters else None
    dealer, out = game.characters.get(roll.character or "") if roll else None, int(event.now.value == 0)
    tally = partial(kit.FightTally, fight=fight, secret=event.concealed or event.roll in game.secrets)
    if one.kind == "enemy":
        by = dealer.id if dealer else None
        yield tally(enemy_id=one.id, enemy=one.name, character=by, damage_to_enemy=-change, defeated=out)
    elif dealer and dealer.kind == "enemy":
        yield tally(enemy_id=dealer.id, enemy=dealer.name, character=one.id, damage_to_heroes=-change, heroes_down=out)


def highlights(view: FreeformView, events: Sequence[kit.Event]) -> Iterator[kit.Highlight]:
    for event in events:
        name = kit.character_name(view, getattr(event, "character", ""))
        match event:
            case Joined():
                yield kit.Verdict(f"{name}'s initiative", str(event.initiative))
            case Adjusted(known_change=amount, track=track):
                is_health = kit.plain(track or HP) in (HP, kit.plain(view.settings.down_at_zero or HP))
                if amount and amount < 0 and is_health:
                    yield kit.Hit(name, _harm(-amount, track))
                elif amount:
                    yield kit.Milestone(name, change_in_words(amount, track))
                if event.down is not None:
                    yield kit.Milestone(name, "goes down" if event.down else "gets back up")


def _harm(amount: int, track: str | None) -> str:
    if track and kit.plain(track) == HP:
        return f"{amount} {track}"
    return kit.counted(amount, "point") + (f" of {track}" if track else "")


def narrate_change(before: FreeformView, after: FreeformView) -> Iterator[kit.Sentence]:
    for old, new in kit.differing(before.sheets, after.sheets):
        if old and new:
            yield from _sheet_changes(old, new)
        elif sheet := old or new:
            yield f"{sheet.name} is {'back in' if new else 'no longer in'} the game."
    # Whose turn it is, and in which round, is told by its prompt.
    was, now = (view.combat.order if view.combat else None for view in (before, after))
    if now is None and was is not None:
        yield "There is no longer a fight."
    elif now is not None and now != was:
        yield f"The order: {kit.listed(f'{after.sheets[one.character].name} ({one.initiative})' for one in now)}."


def _sheet_changes(old: Sheet, new: Sheet) -> Iterator[kit.Sentence]:
    if old.name != new.name:
        yield f"{old.name} is called {new.name}."
    if old.owner != new.owner:
        yield kit.Mention(f"{new.name} is played by ", new.owner, ".") if new.owner else f"{new.name} has no player."
    for part in ("tracks", "values"):
        was, now = getattr(old, part), getattr(new, part)
        for name in {**was, **now} if kit.UNSET not in (was, now) else ():
            if was.get(name) != now.get(name):
                yield f"{new.name}'s {name}: {was.get(name, 'none')} -> {now.get(name, 'none')}."
    for tag in {**old.tags, **new.tags}:
        if (rounds := new.tags.get(tag, 0)) != old.tags.get(tag, 0):
            yield tag_in_words(new.name, tag, rounds)
    if old.down != new.down:
        yield f"{new.name} is {'down' if new.down else 'no longer down'}."
