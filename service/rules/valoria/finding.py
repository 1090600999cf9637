"""From what people type to the characters, attributes, skills and cards that they mean."""

from collections.abc import Iterable, Sequence

from events.reading import nearest
from events.refusals import Malformed
from events.valoria.content import BODY, MIND
from events.valoria.sheets import Sheet
from events.valoria.words import DECK, JOKERS, SUIT_OF, card_name
from projections import names
from projections.names import plain
from projections.valoria.state import ValoriaTable, spell_of
from service.rules.asking import Asker


def character(table: ValoriaTable, asked: str) -> Sheet:
    return names.find(table.sheets, asked, "character")


def controlled(table: ValoriaTable, asked: str, asker: Asker) -> Sheet:
    """Ask this before anything about a hand, so that nobody learns of one from the kind of refusal they get."""
    sheet = character(table, asked)
    asker.require_control(sheet.owner, sheet.name)
    return sheet


def sheet_of(table: ValoriaTable, id_: str) -> Sheet:
    return names.by_id(table.sheets, id_, "character")


def attribute(table: ValoriaTable, asked: str, also: Iterable[str] = (), field: str = "attribute") -> str:
    known = {id_: id_ for id_ in (BODY, MIND, *table.content.attributes, *also)}
    if asked in known:
        return asked
    known = {plain(entry.name): id_ for id_, entry in table.content.attributes.items()} | known
    if plain(asked) not in known:
        detail = f'There is no attribute "{asked}". This game has: {", ".join(dict.fromkeys(known.values()))}.'
        raise Malformed("invalid_field", detail, field=field, nearest=nearest(plain(asked), known))
    return known[plain(asked)]


def skill_names(table: ValoriaTable, sheet: Sheet, also: Iterable[str] = ()) -> dict[str, str]:
    """Each skill that the character could roll, by its plain name. The sheet's spelling wins."""
    listed = {id_: entry.name for id_, entry in table.content.skills.items()}
    spellings = {plain(name): name for name in (*listed.values(), *also, *sheet.skills)}
    return {id_: spellings[plain(name)] for id_, name in listed.items()} | spellings


def skill(table: ValoriaTable, sheet: Sheet, asked: str, also: Iterable[str] = ()) -> str:
    if asked in sheet.skills:
        return asked
    known = skill_names(table, sheet, also)
    where = f"in this game or on {sheet.name}'s sheet"
    return known[names.find_among(known, asked, lambda name: (name,), "skill", where)]


def card(table: ValoriaTable, asked: str, pile: Sequence[str] = ()) -> str:
    """Any card of the deck. "Joker" means one that is in `pile`, if there is one."""
    if asked in DECK:
        return asked
    if plain(asked) == "joker":
        return next((joker for joker in JOKERS if joker in pile), JOKERS[0])
    return names.find_among(DECK, asked, lambda one: _card_names(table, one), "card", "in the deck")


def _card_names(table: ValoriaTable, card: str) -> tuple[str, ...]:
    if card not in SUIT_OF:
        return card, card_name(card)
    rank = card.partition("_")[0]
    short = f"{rank if rank.isdigit() else rank[0]}{SUIT_OF[card][0]}".upper()
    return card, card_name(card), short, spell_of(table.content, card).name
