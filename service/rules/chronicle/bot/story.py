"""The cast and the words of the bot's campaign."""

from typing import NamedTuple

from events.chronicle.heroes import CreateHero
from events.chronicle.sheets import Bond, Goal
from events.chronicle.words import Difficulty, Stat


def _stats(best: Stat, *fair: Stat) -> dict[Stat, int]:
    return {stat: 2 if stat is best else int(stat in fair) for stat in Stat}


PARTY = (
    CreateHero(
        id="mira",
        name="Mira",
        owner="ana",
        concept="A wharf thief who steals things back",
        role="knife",
        heritage="wharfborn",
        stats=_stats(Stat.AGILITY, Stat.STRENGTH, Stat.WITS, Stat.SENSES),
        traits=("Knows every roof in Thornwharf", "Cannot leave a lock alone", "Laughs when frightened"),
        bonds=(Bond("Oren fished me out of the harbour, and never asked why I was in it", "oren"),),
        goal=Goal("Find who sank my mother's ship", ("Get the manifest", "Find the survivor", "Face the owner")),
    ),
    CreateHero(
        id="oren",
        name="Oren",
        owner="ben",
        concept="A harbour guard who refused one order",
        role="warden",
        background="deserter",
        stats=_stats(Stat.STRENGTH, Stat.WILL, Stat.SENSES, Stat.PRESENCE),
        traits=("First through the door", "Hopeless liar", "Remembers every name"),
        bonds=(Bond("I promised Pell's father that I would bring Pell home", "pell"),),
        goal=Goal("Clear my name", ("Find the written order", "Win over a witness", "Stand trial")),
    ),
    CreateHero(
        id="sable",
        name="Sable",
        owner="cai",
        concept="An Asker who did not like the last reply",
        role="pilgrim",
        heritage="fellfolk",
        school="the_answer",
        stats=_stats(Stat.WILL, Stat.STRENGTH, Stat.WITS, Stat.PRESENCE),
        traits=("Asks one question too many", "Calm in the worst places", "Owes favours in four towns"),
        bonds=(Bond("Mira is the only one who tells me to stop", "mira"),),
        goal=Goal("Learn what has been answering me", ("Hear it twice", "Learn its name", "Ask the last question")),
    ),
    CreateHero(
        id="pell",
        name="Pell",
        owner="dee",
        concept="A struck-off surgeon with very steady hands",
        role="physician",
        background="fairground_child",
        school="the_tithe",
        stats=_stats(Stat.WITS, Stat.WILL, Stat.AGILITY, Stat.SENSES),
        traits=("Has seen worse", "Corrects people mid-crisis", "Pockets full of useful rubbish"),
        bonds=(Bond("Sable is my most interesting patient", "sable"),),
        goal=Goal("Open a free hospital", ("Find a building", "Find a patron", "Survive the first night")),
    ),
)


class Episode(NamedTuple):
    title: str
    opening: str
    scene: str
    battle: str
    enemies: tuple[str, ...]
    summary: str


EPISODES = (
    Episode(
        "A Bell Under the Water",
        "Fog on Thornwharf. Out in the harbour, a bell that sank forty years ago has started to ring.",
        "Breaking into the customs house",
        "Trouble on Gallows Bridge",
        ("ogre", "cutthroat"),
        "The party crossed Gallows Bridge with a stolen page, and someone has paid to get it back.",
    ),
    Episode(
        "The Wrecker's Light",
        "The stolen page names a lighthouse that is on no chart. Its lamp is lit all the same.",
        "Crossing the causeway ahead of the tide",
        "At the top of the lighthouse",
        ("lantern_wight", "drowned_sailor"),
        "The false light is out. In the keeper's log, every wreck has a price beside it.",
    ),
    Episode(
        "What the Harbour Owes",
        "The lowest tide of the year uncovers a stair, and the ringing comes from the bottom of it.",
        "Bargaining with the drowned",
        "In the sunken belfry",
        ("bell_keeper",),
        "The bell is silent. The last name that it rang was the Duke's.",
    ),
    Episode(
        "Accounts Receivable",
        "A black envelope is waiting on every pillow. Inside is an invoice.",
        "Talking a way into the counting house",
        "Among the ledgers",
        ("bailiff", "ink_swarm"),
        "The ledgers show sixty years of one man's Prices, all paid by other people.",
    ),
    Episode(
        "The Long Way Through the Fen",
        "The road to the Duke's estate is watched. The fen is not, for a reason.",
        "Finding the path after dark",
        "The hill moves",
        ("fen_wyrm",),
        "Everyone got out of the fen, though not with everything that they took in.",
    ),
    Episode(
        "An Invitation to Dinner",
        "The table is laid for forty. The Duke has been expecting guests for some time.",
        "Getting through the soup course",
        "The last toast",
        ("hollow_duke",),
        "The armour is empty at last. Far off in the harbour, something else begins to ring.",
    ),
)

CHALLENGES = (
    (Stat.AGILITY, Difficulty.STANDARD, "the watch hears the window go"),
    (Stat.AGILITY, Difficulty.HARD, "a long drop into cold water"),
    (Stat.STRENGTH, Difficulty.STANDARD, "the gate comes down with someone on the wrong side"),
    (Stat.STRENGTH, Difficulty.EASY, "the boat drifts off"),
    (Stat.WITS, Difficulty.STANDARD, "the cipher takes all night"),
    (Stat.WITS, Difficulty.VERY_HARD, "the mechanism locks for good"),
    (Stat.SENSES, Difficulty.STANDARD, "whoever is following gets there first"),
    (Stat.PRESENCE, Difficulty.STANDARD, "the clerk remembers your face"),
    (Stat.WILL, Difficulty.HARD, "the ringing gets into your dreams"),
)
COMPLICATIONS = (
    "The lantern goes out",
    "Someone saw you",
    "It takes far too long",
    "The map is ruined",
)
SPELLS = ("Show me who was here last", "Let the door forget its lock", "Keep the watchman dreaming")
SCARS = ("Flinches at bells", "A knee that forecasts rain", "Sleeps facing the door", "A white streak in the hair")
GOALS = ("Pay back everyone who helped", "Buy a ship and name it honestly", "Find out who is ringing now")
TRAITS = ("Reads the tide like a clock", "Known in every tavern", "Not afraid of deep water any more")
LOOT = ("potion", "bandages", "rations", "rations", "hare_charm", "amulet", "plum_brandy", "spyglass", "grave_candle")
