"""A game in full swing on two nodes: players who race themselves for Luck, a GM who keeps ruling, and listeners."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.faults.clients import Listener, Sender
from tests.support.servers import wait_until

HEROES = {"ana": "mira", "ben": "oren"}
LAST_WORDS = "That is all for tonight."
LONGEST_PAUSE = 0.15
REACH = 12


class Play:
    def __init__(self, nodes, seed):
        self.game = nodes[0].new_game()
        for member, hero in HEROES.items():
            self.game.hero(id=hero, name=hero.title(), owner=member)
        self.opening = self.game.state()
        self.sender = Sender(self.game, nodes)
        self.listeners = [
            Listener(self.game, order, member)
            for member, order in (("gm", nodes), ("ana", nodes[::-1]), ("ben", nodes))
        ]
        self._seed = seed
        self._over = threading.Event()
        self._played = []
        self._threads = []

    @contextmanager
    def going_on(self):
        listening = [self._start(listener.listen_until, self._is_last) for listener in self.listeners]
        wait_until(lambda: all(listener.state for listener in self.listeners), "the listeners to connect")
        turns = {"gm": self._gm_turn} | dict.fromkeys(HEROES, self._player_turn)
        playing = [self._start(self._keep_playing, member, turn) for member, turn in turns.items()]
        try:
            yield self
        finally:
            self._over.set()
        self._finish(playing)
        self.say(LAST_WORDS)
        self._finish(listening)

    def say(self, text, node=0):
        return self.sender.send(self.sender.request("gm", "note", text=text), node, gives_up=0)

    def wait_for_acts(self, nodes):
        wanted = {node: self.sender.accepted_by[node] + 2 for node in nodes}
        self._wait(lambda: all(self.sender.accepted_by[node] >= count for node, count in wanted.items()), "more acts")

    def wait_for_progress(self, nodes):
        """Until each of these nodes has accepted more acts, and every listener has heard them."""
        self.wait_for_acts(nodes)
        head = self._played[-1]["number"]
        self._wait(lambda: all(listener.at >= head for listener in self.listeners), f"listeners to hear act {head}")

    def _is_last(self, message):
        # Where acts were lost, a listener starts again from a fresh state, which may come after the last words.
        if message["event"] == "state":
            return self._over.is_set()
        return (message["data"].get("command") or {}).get("text") == LAST_WORDS

    def _keep_playing(self, member, turn):
        chance = random.Random(f"{self._seed} {member}")
        while not self._over.wait(chance.uniform(0, LONGEST_PAUSE)):
            turn(member, chance)

    def _player_turn(self, member, chance):
        visibility = chance.choice(["public"] * 5 + ["private"])
        roll = self.sender.request(
            member, "chronicle.roll", character=HEROES[member], stat="will", visibility=visibility
        )
        # Two tabs send one request; then each sends its own for the same Luck.
        act, *_ = self._at_once([roll, roll] if chance.random() < 0.2 else [roll], chance)
        if act and any(prompt["id"] == f"{act['number']}.luck" for prompt in act["prompts"]):
            self._at_once(
                [self.sender.request(member, "chronicle.spend_luck", roll=act["number"]) for _ in range(2)], chance
            )

    def _gm_turn(self, member, chance):
        type, fields = self._ruling(chance) if self._played and chance.random() < 0.3 else self._ordinary(chance)
        self._at_once([self.sender.request(member, type, **fields)], chance)

    def _ordinary(self, chance):
        award = {"character": chance.choice(list(HEROES.values())), "cause": "goal"}
        others = [("note", {"text": "The ogre waits", "visibility": "blind"}), ("rotate_seeds", {})]
        return chance.choice([("chronicle.award_luck", award)] * 4 + others)

    def _ruling(self, chance):
        act = chance.choice(self._played[-REACH:])
        number, command = act["number"], act["command"]
        if command["type"] in ("undo", "amend", "rewind", "redo"):
            return "redo", {"ruling": number, "cascade": True}
        if chance.random() < 0.2:
            return "rewind", {"to": number}
        if command["type"] == "chronicle.roll" and chance.random() < 0.5:
            return "amend", {"act": number, "command": command | {"stat": "agility"}, "cascade": True}
        return "undo", {"acts": [number], "cascade": True}

    def _at_once(self, requests, chance):
        first = chance.randrange(2)
        with ThreadPoolExecutor() as pool:
            acts = list(pool.map(self.sender.send, requests, (first, first + 1)))
        self._played += [{"number": act["number"], "command": act["command"]} for act in acts if act]
        return acts

    def _start(self, work, *arguments):
        thread = Client(target=work, args=arguments, daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread

    def _finish(self, threads):
        self._wait(lambda: not any(thread.is_alive() for thread in threads), "the clients to finish")

    def _wait(self, condition, what):
        wait_until(lambda: condition() or any(thread.error for thread in self._threads), what, 120)
        for thread in self._threads:
            if thread.error:
                raise thread.error


class Client(threading.Thread):
    error = None

    def run(self):
        try:
            super().run()
        except Exception as error:
            self.error = error
