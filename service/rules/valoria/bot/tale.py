"""The Lantern Road: the people and chapters of the sample campaign."""

from typing import NamedTuple

from events.valoria.characters import CreateCharacter
from events.valoria.words import Suit
from service.rules.ruleset import BOT_PLAYERS

PARTY = (
    CreateCharacter(
        id="isolde",
        name="Isolde Thorne",
        owner=BOT_PLAYERS[0],
        description="A knight of the road wardens, who carries fire in the blade.",
        attributes={"body": 3, "mind": 2},
        skills={"Melee": 2, "Reflexes": 1, "Magic": 1, "Intimidate": 1},
        traditions=(Suit.CLUBS,),
        items=("sword", "leather"),
    ),
    CreateCharacter(
        id="anselm",
        name="Brother Anselm",
        owner=BOT_PLAYERS[1],
        description="A lamplighter monk with a bad knee and a good bedside manner.",
        attributes={"body": 2, "mind": 3},
        skills={"Magic": 2, "Reason": 2, "Lore": 1},
        traditions=(Suit.HEARTS, Suit.DIAMONDS),
        items=("dagger", "leather", "healing_potion"),
    ),
    CreateCharacter(
        id="wren",
        name="Wren",
        owner=BOT_PLAYERS[2],
        description="A poacher, pardoned on terms that nobody has read aloud.",
        attributes={"body": 3, "mind": 2},
        skills={"Ranged": 2, "Stealth": 2, "Reflexes": 1},
        items=("bow", "leather", "scroll_of_lesser_healing"),
    ),
    CreateCharacter(
        id="odalys",
        name="Odalys Venn",
        owner=BOT_PLAYERS[3],
        description="A card sharp who found out what the cards were for.",
        attributes={"body": 2, "mind": 3},
        skills={"Magic": 2, "Charm": 2, "Reflexes": 1},
        traditions=(Suit.CLUBS, Suit.SPADES),
        items=("dagger", "wand_of_fire_darts"),
    ),
)


class Chapter(NamedTuple):
    title: str
    opening: str
    # Each is an attribute, a skill and what the roll is for.
    checks: tuple[tuple[str, str, str], ...]
    bargain: str
    fight: str
    foes: tuple[tuple[str, str], ...]
    loot: str
    summary: str


CHAPTERS = (
    Chapter(
        "The Dark Milestone",
        "For three hundred years the lanterns on the north road have burned untended. Last night the first went out.",
        (("mind", "Lore", "to read the maker's mark on the lantern"), ("body", "Stealth", "to follow the tracks")),
        "The tollkeeper's ledger",
        "Ambush at the ninth milestone",
        (("goblin", "Snag"), ("goblin", "Old Tallow"), ("dire_wolf", "Biscuit"), ("hedge_witch", "Mother Nettle")),
        "healing_potion",
        "Someone is paying goblins for lantern glass, in coins from a drowned town.",
    ),
    Chapter(
        "Low Water at Merrow",
        "The lake has drawn back, and the roofs of Merrow stand in the mud. One window is lit.",
        (("body", "Reflexes", "to cross the rotten weir"), ("mind", "Magic", "to feel where the light has gone")),
        "Passage with the eel fishers",
        "The drowned chapel",
        (("skeleton", "The Sexton"), ("skeleton", "The Bellringer"), ("cinder_adept", "Adept Corvane")),
        "book_of_embers",
        "The stolen flames are being carried up the pass, to someone who is very cold.",
    ),
    Chapter(
        "The Toll at Widow's Pass",
        "Snow, out of season. The only bridge has a new gate, and the gate has a price list.",
        (("body", "Reflexes", "to keep the mule on the ledge"), ("mind", "Lore", "to recall the old pilgrims' stair")),
        "Terms with the bridge company",
        "The bridge",
        (("ogre", "Little Bertram"), ("bandit", "Sergeant Pike"), ("goblin", "The Clerk")),
        "staff_of_warding",
        "The bridge is open, and the summit glows like a second dawn.",
    ),
    Chapter(
        "A Hundred Small Fires",
        "Every missing flame hangs in the old beacon tower, and still there is frost on the stairs.",
        (("body", "Stealth", "to climb past the sleeping hounds"), ("mind", "Magic", "to unpick the seal on the door")),
        "The last warden's oath",
        "The beacon tower",
        (("barrow_wight", "The Winter Reeve"), ("dire_wolf", "Rime")),
        "plate",
        "The lanterns are lit again, one by one, all the way home. By the inn, one of them flickers.",
    ),
)
