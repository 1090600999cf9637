"""A game of Valoria, in words close to those used at the table."""

from itertools import count

from events.dice import die
from service.rules.testing import OfflineGame

PASS, FAIL = "pass", "fail"


class Table(OfflineGame):
    def __init__(self, seed=0, content=None, rules_version=None, **settings):
        super().__init__("valoria", seed=seed, settings=settings, content=content, rules_version=rules_version)

    def does(self, command, by="gm", **fields):
        return Act(self.play(f"valoria.{command}", by, **fields))

    def character(self, id, body=3, mind=3, owner="ana", wounds=0, holding=(), traditions=(), items=(), **skills):
        """`holding` puts cards in the hand. With no owner the character opposes those who have one."""
        attributes = {"body": body, "mind": mind}
        skills = {name.title(): dice for name, dice in skills.items()}
        sheet = {"attributes": attributes, "skills": skills, "traditions": traditions, "items": items}
        self.does("create_character", id=id, name=id.title(), owner=owner, **sheet)
        for card in holding:
            self.does("move_card", character=id, card=card, to="hand")
        if wounds:
            self.does("take_wounds", character=id, amount=wounds)
        return Character(self, id)

    def foe(self, id, **sheet):
        return self.character(id, owner=None, **sheet)

    def fight(self, *characters):
        """A fight in which the characters go in this order."""
        ids = [character.id for character in characters]
        started = self.does("start_fight", characters=ids)
        self.does("edit_fight", initiative={id: len(ids) - place for place, id in enumerate(ids)})
        self.does("end_round")
        self.does("edit_fight", round=1)
        return started

    def nonce_for(self, label, faces):
        """A nonce with which the server will roll these faces in the next act."""
        seed, number = self.position.seeds.open, self.head + 1
        nonces = map(str, count())
        return next(n for n in nonces if all(die(seed, number, n, label, i) == face for i, face in enumerate(faces)))

    def undo(self, *acts, **fields):
        return self.play("undo", acts=[act.number for act in acts], **fields)

    def amend(self, act, **changes):
        return self.play("amend", act=act.number, command=act.command | changes)

    def corrected(self, act):
        return next(Act(one) for one in self.acts(history="corrected") if one["number"] == act.number)

    def status(self, act):
        return self.acts()[act.number - 1]["status"]

    @property
    def combat(self):
        return self.state()["combat"]

    @property
    def turn(self):
        return self.combat["turn"] and self.combat["turn"]["character"]

    @property
    def order(self):
        return [combatant["character"] for combatant in self.combat["order"]]

    def prompts(self, kind, by="gm"):
        return [prompt for prompt in self.state(by)["prompts"] if prompt["kind"] == kind]


class Act:
    def __init__(self, shown):
        self.__dict__.update(shown)

    def all(self, event):
        return [one for one in self.events if one["type"] == f"valoria.{event}"]

    def one(self, event):
        (found,) = self.all(event)
        return found

    @property
    def outcome(self):
        return self.one("roll_settled")["outcome"]

    @property
    def pools(self):
        return [len(rolled["faces"]) for rolled in self.all("rolled")]


class Character:
    """Reads the sheet as attributes, and plays as the character's own player."""

    def __init__(self, table, id):
        self.table, self.id = table, id

    def __getattr__(self, field):
        return self.table.state()["sheets"][self.id][field]

    @property
    def player(self):
        return self.owner or "gm"

    def does(self, command, by=None, **fields):
        """`dice` may be PASS (all sixes) or FAIL (all twos), for a pool of any size."""
        by = by or self.player
        fields = {name: value.id if isinstance(value, Character) else value for name, value in fields.items()}
        if fields.get("dice") in (PASS, FAIL):
            pool = self.pool(command, by=by, **fields | {"dice": None})
            fields["dice"] = [6 if fields["dice"] == PASS else 2] * pool
        return self.table.does(command, by, character=self.id, **fields)

    def preview(self, command, by=None, **fields):
        fields = {name: value.id if isinstance(value, Character) else value for name, value in fields.items()}
        return self.table.preview(f"valoria.{command}", by or self.player, character=self.id, **fields)

    def pool(self, command="roll", **fields):
        return self.preview(command, **fields)["pool"]["dice"]

    def rolls(self, attribute="body", **fields):
        return self.does("roll", attribute=attribute, **fields)

    def attacks(self, target, dice=None, against=(), **fields):
        return self.does("attack", target=target, dice=dice, nonce=self.table.nonce_for("defend", against), **fields)

    def casts(self, card, dice=PASS, wild=None, **fields):
        return self.does("cast", card=card, dice=dice, nonce=self._wild(wild), **fields)

    def counters(self, card, dice=None, against=(), **fields):
        return self.does("counterspell", card=card, dice=dice, nonce=self.table.nonce_for("holding", against), **fields)

    def ends_turn(self):
        return self.does("end_turn")

    def defence_against(self, attacker):
        return attacker.preview("attack", target=self)["opposing_pool"]["dice"]

    def _wild(self, face):
        return face and self.table.nonce_for(f"wild_magic.{self.table.head + 1}.{self.id}", [face])
