"""A Chronicle table that tests can play in a few words. Rolls use entered dice."""

from service.rules.testing import OfflineGame

STATS = {"strength": 1, "agility": 2, "will": 1, "wits": 0, "senses": 1, "presence": 0}
TRAITS = ["Dockside brawler", "Never forgets a face", "Too proud"]
OWNERS = {"mira": "ana", "oren": "ben", "pell": "cai"}


def faces(successes, dice):
    return [6] * successes + [1] * (dice - successes)


def new_hero(**changes):
    """The least that `create_hero` takes."""
    role, bonds = {"name": "Drifter", "stat": "senses"}, [{"text": "My brother Teodor"}]
    sheet = {"id": "mira", "name": "Mira", "concept": "A thief", "role": role, "stats": STATS, "traits": TRAITS}
    return sheet | {"bonds": bonds, "goal": "Get home"} | changes


class Act(dict):
    """An act as its author was shown it."""

    @property
    def number(self):
        return self["number"]

    def events(self, kind):
        return [event for event in self["events"] if event["type"] == f"chronicle.{kind}"]

    def event(self, kind):
        (event,) = self.events(kind)
        return event

    @property
    def outcome(self):
        return self.event("roll_settled")["outcome"]

    @property
    def dice(self):
        return len(self.event("rolled")["faces"])


class Character:
    """Attributes read the sheet as the GM sees it; `does` plays a command as the character's own player."""

    def __init__(self, table, id_, player):
        self.table, self.id, self.player = table, id_, player

    def __getattr__(self, field):
        return self.table.state()["sheets"][self.id][field]

    def does(self, command, **fields):
        return self.table.does(command, by=self.player, character=self.id, **fields)

    def gets(self, command, **fields):
        """The GM plays a command about this character."""
        return self.table.does(command, character=self.id, **fields)

    def answers(self, command, roll, **fields):
        return self.table.does(command, by=self.player, roll=roll.number, **fields)

    def previews(self, command="roll", **fields):
        return self.table.preview(f"chronicle.{command}", self.player, character=self.id, **fields)

    def pool(self, command="roll", **fields):
        return self.previews(command, **fields)["pool"]["dice"]

    def scores(self, successes, command="roll", **fields):
        """Roll whatever the pool is, and get this many successes."""
        return self.does(command, dice=faces(successes, self.pool(command, **fields)), **fields)

    def rolls(self, stat, dice, **fields):
        return self.does("roll", stat=stat, dice=dice, **fields)

    def attacks(self, enemy, successes, **fields):
        return self.scores(successes, "attack", enemy=enemy.id, **fields)

    def defends(self, successes, stat="agility", **fields):
        return self.scores(successes, "defend", stat=stat, **fields)

    def casts(self, successes, link="sight", **fields):
        return self.scores(successes, "cast", link=link, **fields)

    def count(self, item):
        return self.items[item]["count"] if item in self.items else 0

    @property
    def prompts(self):
        return [prompt["kind"] for prompt in self.table.state()["prompts"] if prompt["character"] == self.id]

    @property
    def debts(self):
        return [debt["weight"] for debt in self.table.state()["debts"] if debt["character"] == self.id]


class Table(OfflineGame):
    def __init__(self, **options):
        super().__init__("chronicle", **options)

    def does(self, command, by="gm", **fields):
        return Act(self.play(f"chronicle.{command}", by, **fields))

    def hero(self, id_="mira", *, weapon=None, armour=None, **sheet):
        """14 HP and no Luck. Agility rolls five dice, Strength and Will four, and Wits three."""
        items = list(sheet.pop("items", ()))
        items += [{"kind": "weapon", "name": "Blade", "damage": weapon, "stat": "agility"}] if weapon else []
        items += [{"kind": "armour", "name": "Coat", "blocks": armour}] if armour else []
        usual = {"name": id_.title(), "owner": OWNERS.get(id_), "stats": STATS, "traits": TRAITS, "goal": "Get home"}
        self.does("import_hero", id=id_, items=items, **usual | sheet)
        return Character(self, id_, OWNERS.get(id_, "gm"))

    def created(self, by="ana", **changes):
        return Character(self, self.does("create_hero", by, **new_hero(**changes))["command"]["id"], by)

    def enemy(self, id_="ogre", **profile):
        usual = {} if "bestiary" in profile else {"name": id_.title(), "hp": 24, "armour": 1, "damage": 9}
        self.does("add_enemy", id=id_, **usual | profile)
        return Character(self, id_, "gm")

    def undo(self, *acts, **fields):
        return Act(self.play("undo", acts=[act["number"] for act in acts], **fields))

    def amend(self, act, **changes):
        return Act(self.play("amend", act=act["number"], command=act["command"] | changes))

    def corrected(self, act):
        return next(Act(one) for one in self.acts(history="corrected") if one["number"] == act["number"])

    def plan(self, *acts):
        return self.preview("undo", acts=[act["number"] for act in acts])

    @property
    def combat(self):
        return self.state()["combat"]

    def prompt(self, kind):
        return next(prompt for prompt in self.state()["prompts"] if prompt["kind"] == kind)
