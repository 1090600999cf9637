"""A freeform game, in words close to those used at the table."""

from service.rules.testing import OfflineGame


class Table(OfflineGame):
    """Ana plays Mira and Ben plays Oren, against an ogre."""

    def __init__(self, seed=0, ogre=None, **settings):
        super().__init__("freeform", seed=seed, settings=settings)
        for player, name in (("ana", "Mira"), ("ben", "Oren")):
            sheet = {"tracks": {"hp": {"value": 20, "max": 20}}, "values": {"dex": 3}}
            self.does("create_character", player, id=name.lower(), name=name, **sheet)
        self.does("add_enemy", id="ogre", name="Ogre", **ogre or {"tracks": {"hp": {"max": 50}}, "values": {"str": 4}})

    def does(self, command, by="gm", **fields):
        return self.play(f"freeform.{command}", by, **fields)

    def rolls(self, expression, character="mira", by="gm", **fields):
        return self.does("roll", by, character=character, expression=expression, **fields)["number"]

    def adjusts(self, character, by="gm", track="hp", amount=None, **fields):
        command = {"type": "freeform.adjust", "character": character, "track": track, "by": amount, **fields}
        return self.apply(command, by).act.number

    def amend(self, act, **changes):
        return self.play("amend", act=act, command=self.acts()[act - 1]["command"] | changes)

    def fight(self, *order):
        return self.does("start_fight", initiative={id: 20 - place for place, id in enumerate(order)})["number"]

    def turns(self, count):
        """The round and character of each of the next turns, which are ended one by one."""
        taken = []
        for _ in range(count):
            taken.append(self.turn)
            self.does("end_turn")
        return taken

    def sheet(self, id, by="gm"):
        return self.state(by)["sheets"][id]

    def hp(self, id):
        return self.sheet(id)["tracks"]["hp"]["value"]

    @property
    def turn(self):
        combat = self.state()["combat"]
        return combat["turn"] and (combat["round"], combat["turn"]["character"])
