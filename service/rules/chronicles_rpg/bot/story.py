"""The bot's campaign. All of it is our own."""

from typing import NamedTuple

from events.chronicles_rpg.characters import CreateCharacter
from events.chronicles_rpg.words import Category, Talent


class Hero(NamedTuple):
    entry: CreateCharacter
    talents: tuple[Talent, ...]
    item: str
    ability: str


def _hero(name: str, owner: str, tag: str, deed: str, item: str, ability: str, *talents: Talent) -> Hero:
    return Hero(CreateCharacter(name, owner, tag, deed, id=name.split()[0].lower()), talents, item, ability)


FIRST_CHAPTER = 5
PARTY = (
    _hero(
        "Isolde Marsh",
        "ana",
        "Steadfast",
        "unbreaking-sentinel",
        "blade",
        "cinder-skin",
        Talent.FORCE,
        Talent.FORCE,
        Talent.ESSENCE,
    ),
    _hero(
        "Tam Reedy",
        "ben",
        "Hunter",
        "the-one-shot",
        "bow",
        "perfect-form",
        Talent.TRAJECTORY,
        Talent.TRAJECTORY,
        Talent.FORTUNE,
    ),
    _hero(
        "Wren Alder",
        "cai",
        "Tinker",
        "silver-word",
        "lockpick",
        "in-one-breath",
        Talent.WIT,
        Talent.FINESSE,
        Talent.FORCE,
    ),
    _hero(
        "Osric Vane",
        "dee",
        "Scholar",
        "silver-word",
        "blade",
        "name-in-song",
        Talent.KNOWLEDGE,
        Talent.IMPRESSION,
        Talent.FORCE,
    ),
)
SESSIONS = (
    ("The Dark Mile", "One lamp after another has gone out on the fen road, and the ash beside them is warm."),
    ("The Keeper's House", "The keeper is gone. Her ledger lists oil for a lamp that is on no map."),
    ("Across the Sedge", "The party left the road, and learnt why nobody does."),
    ("What the First Lamp Holds", "The oldest lamp still burns. Something beneath it is counting the hours."),
)
NOTES = (
    "Fog comes off the water, and the next lamp is only a smear.",
    "A carter passes the other way at a gallop, with no load.",
    "Someone has chalked a tally on the milestone. It stops at nine.",
    "The frogs fall silent, all at once.",
    "There is a kettle on the lamp-house stove, still hot.",
    "Far off, a shutter blinks twice and goes dark.",
    "The reeds here have been pressed flat by something wide.",
    "An eel-catcher sells the party supper, and will not say where he sleeps.",
    "It begins to rain. The ash on the road does not wash away.",
    "A child's boot hangs from the signpost, by its laces.",
    "The wind drops, and the party can smell lamp oil.",
)
CHALLENGES = (
    (Category.BODY, "the causeway is crumbling"),
    (Category.BODY, "the lamp post must be climbed"),
    (Category.SPIRIT, "the toll-keeper knows more than he says"),
    (Category.SPIRIT, "the ledger is in cipher"),
    (Category.HEART, "something is wrong with this quiet"),
)
ATTEMPTS = {
    Talent.FORCE: "forcing the lamp-house door",
    Talent.ESSENCE: "listening to the dark",
    Talent.TRAJECTORY: "throwing a line over the channel",
    Talent.FORTUNE: "looking for a boat",
    Talent.WIT: "working out the shutter gears",
    Talent.FINESSE: "creeping along the dyke",
    Talent.KNOWLEDGE: "placing the maker's mark",
    Talent.IMPRESSION: "calming the ferryman",
}
FOOTPADS = ("Nob", "Long Meg", "Sallow")
OPPORTUNITIES = ("A dry path shows through the reeds.", "A stranger now owes the party a favour.")
MARKED_LORE = (
    "The lamps are lit at dusk, from north to south.\n"
    "**[**The keeper had a key to the first lamp.**]** **[[**The oil is not oil.**]]**\n"
    "**{**The fen has no bottom.**}** **{{**The guild built the road.**}}**"
)
