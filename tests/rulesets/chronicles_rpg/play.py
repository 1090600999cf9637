"""A ChroniclesRPG table that reads like play. The server's dice can be loaded, by the purpose in their label."""

from types import SimpleNamespace

from events.chronicles_rpg.words import HARMABLE
from service.rules.testing import OfflineGame


class Character:
    """Calling a command's name plays it for this character, as their player. Anything else reads the sheet."""

    def __init__(self, table, id_, member):
        self.table, self.id, self.member = table, id_, member

    def __getattr__(self, name):
        sheet = self.table.state["sheets"][self.id]
        return sheet[name] if name in sheet else lambda **fields: self.does(name, **fields)

    def does(self, command, by=None, **fields):
        return self.table.does(command, by or self.member, character=self.id, **fields)

    def rolls(self, talent, dice=None, **fields):
        return self.does("roll", talent=talent, dice=dice, **fields)

    def attacks(self, target, dice=None, **fields):
        return self.does("attack", target=target.id, dice=dice, **fields)

    def passes(self, act):
        return self.does("pass", roll=act.number)

    def gets(self, command, **fields):
        return self.does(command, "gm", **fields)

    def foresees(self, command="roll", **fields):
        return self.table.game.preview(f"chronicles_rpg.{command}", self.member, character=self.id, **fields)

    def pool(self, talent=None, **fields):
        return self.foresees(talent=talent, **fields)["pool"]["dice"]

    @property
    def harm(self):
        return {id_: group["harm"] for id_, group in self.groups.items() if group["harm"]}

    @property
    def legend(self):
        return SimpleNamespace(**self.table.state["legends"][self.member])

    @property
    def spotlight(self):
        return SimpleNamespace(**self.legend.spotlight)

    @property
    def words(self):
        return [tag["word"] for tag in self.tags]


class Played:
    def __init__(self, table, act):
        self.table, self.number, self.text, self.act = table, act["number"], act["text"], act

    def event(self, name):
        return next(event for event in self.act["events"] if event["type"] == f"chronicles_rpg.{name}")

    @property
    def settled(self):
        """Its `roll_settled` in the corrected history, if it has resolved."""
        events = (event for act in self.table.game.acts(history="corrected") for event in act["events"])
        return next(
            (one for one in events if one["type"].endswith("roll_settled") and one["roll"] == self.number), None
        )

    @property
    def outcome(self):
        return (self.settled or {"outcome": "pending"})["outcome"]

    @property
    def stands(self):
        return any(act["number"] == self.number and act["events"] for act in self.table.game.acts(history="corrected"))

    @property
    def waiting(self):
        return self.table.state["actions"][str(self.number)]["waiting"]


class PlayTable:
    def __init__(self, loaded, rules_version=None, **settings):
        self.game = OfflineGame("chronicles_rpg", settings=settings, rules_version=rules_version)
        self._loaded = loaded

    @property
    def state(self):
        return self.game.state()

    @property
    def turn(self):
        return self.state["combat"]["turn"]

    def does(self, command, by="gm", /, **fields):
        return Played(self, self.game.play(f"chronicles_rpg.{command}", by, **fields))

    def load(self, **faces):
        """The next dice for each purpose: `defence=[5, 4]`. For a pick, the place of the option, from 1."""
        for purpose, values in faces.items():
            self._loaded[purpose] = list(values)

    def harm_falls_on(self, *talents):
        self.load(harm=[HARMABLE.index(talent) + 1 for talent in talents])

    def pc(self, id_="mira", owner="ana", *, awakened=None, deed=None, fates=(), glimpses=0, **talents):
        """Talents are given as `force=3` or `force=(4, 2)`. With no Fates, their Rolls settle at once."""
        self.does(
            "create_character", id=id_, name=id_.title(), owner=owner, awakened=awakened, deed_option=deed, free=True
        )
        pairs = {talent: dice if isinstance(dice, tuple) else (dice, 0) for talent, dice in talents.items()}
        groups = {talent: {"dice": dice, "extraordinary": more} for talent, (dice, more) in pairs.items()}
        self.does("edit_sheet", character=id_, groups=groups, fates=fates, glimpses=glimpses)
        return Character(self, id_, owner)

    def nc(self, id_="ogre", *, dice=2, **fields):
        groups = {"might": {"name": "Might", "dice": dice}, "hide": {"name": "Hide", "dice": dice}}
        self.does("add_enemy", id=id_, name=id_.title(), **{"groups": groups} | fields)
        return Character(self, id_, "gm")

    def goons(self, count):
        return [self.nc(f"goon{n}", kind="goon", groups={}, squad="mob") for n in range(count)]

    def squad(self, *characters):
        for character in characters:
            character.does("join_squad", squad="band")

    def ends(self, stage):
        return self.does("end_stage", stage=stage)

    def prompt(self, kind, by="gm"):
        return next(prompt for prompt in self.game.state(by)["prompts"] if prompt["kind"] == kind)

    def options(self, kind):
        return [option["id"] for option in self.prompt(kind)["options"]]

    def answers(self, kind, option, **fields):
        prompt = self.prompt(kind)
        return Played(
            self, self.game.play("answer", prompt["members"][0], prompt=prompt["id"], option=option, **fields)
        )

    def undoes(self, act):
        return self.game.play("undo", acts=[act.number])

    def amends(self, act, **fields):
        return self.game.play("amend", act=act.number, command=act.act["command"] | fields)

    def plan_to_undo(self, act):
        return self.game.preview("undo", acts=[act.number])
