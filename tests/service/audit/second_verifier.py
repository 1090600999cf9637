"""A verifier that follows docs/export-format.md and imports nothing of ours: `python second_verifier.py FILE`."""

import hmac
import itertools
import json
import sys
from hashlib import sha256

NOT_HASHED = {"open", "salt", "sealed", "seal", "digest", "hash", "text", "status", "ruling", "checksum"}
NOT_HASHED |= {"scrubbed", "kept_seal"}


def face(seed, number, nonce, label, index, sides):
    """With `entropy`, the number is that word, and the nonce is the member and the string."""
    member, nonce = (f"{nonce[0]}|", nonce[1]) if number == "entropy" else ("", nonce)
    for block in itertools.count():
        mac = hmac.new(seed, f"{number}|{index}|{block}|{member}{label}|{nonce or ''}".encode(), sha256).digest()
        for start in range(0, 32, 4):
            word = int.from_bytes(mac[start : start + 4], "big")
            if word < 2**32 - 2**32 % sides:
                return word % sides + 1
    return None


def checksum(line):
    fields = (line.get(name, "") for name in ("number", "status", "ruling", "text"))
    return sha256("|".join(map(str, fields)).encode()).hexdigest()[:16]


def present_digest(line):
    return sha256(bytes.fromhex(line["seal"]) + line["open"].encode()).hexdigest()


def next_hash(previous, line):
    if "salt" in line:
        assert sha256(bytes.fromhex(line["salt"]) + line["sealed"].encode()).hexdigest() == line["seal"], "seal"
    assert line.get("scrubbed") or present_digest(line) == line["digest"], "digest"
    assert sha256(previous + bytes.fromhex(line["digest"])).hexdigest() == line["hash"], "hash"
    return bytes.fromhex(line["hash"])


def dice_of(number, form):
    rolls = {}
    for draw in form["draws"]:
        assert draw["first"] == len(rolls.setdefault(draw["label"], [])), "indexes"
        rolls[draw["label"]] += draw["faces"]
        for index, shown in enumerate(draw["faces"], draw["first"]):
            if draw["source"] == "entered":
                assert form["command"]["dice"][index] == shown, "entered"
            else:
                yield number, draw["label"], index, draw["secret"], draw["seed"], draw["sides"], shown
    unshown = list(rolls.values())
    for event in form["events"]:
        if event["type"].endswith(".rolled") and event["faces"]:
            assert event["faces"] in unshown, "faces"
            unshown.remove(event["faces"])
        if event["type"].endswith(".dice_entered"):
            more = [shown for label in rolls if label.endswith(".more") for shown in rolls[label]]
            assert event["faces"] == form["command"]["opposing_dice"][: len(event["faces"])] + more, "opposing"


def verify(data):
    """The number of dice that were checked."""
    header, *lines = (json.loads(line) for line in data.split(b"\n") if line)
    assert (header["format"], header["version"] in (1, 2)) == ("chronicler-export", True), "header"
    vouched, entropies = {}, set()
    previous, live, promised, seeds, dice = bytes(32), None, None, {}, {}
    for number, line in enumerate(lines, 1):
        previous = next_hash(previous, line)
        act = json.loads(line.get("sealed") or line["open"])
        assert act == {name: value for name, value in line.items() if name not in NOT_HASHED}, "shown"
        assert (act["number"], line["checksum"]) == (number, checksum(line)), "checksum"
        own = None
        if entropy := (act["command"] or {}).get("entropy"):
            own = ("entropy", (act["member"], entropy))
            assert (act["command"]["seed"], (live, own) in entropies) == (live, False), "entropy"
            entropies.add((live, own))
        revisions = [one for event in act["events"] if event["type"] == "ruled" for one in event["revisions"]]
        for of, form in [(number, act), *((one["act"], one) for one in revisions)]:
            for die in dice_of(of, form):
                if die not in dice:
                    assert die[4] == live, "live seed"
                    dice[die] = own if own and form is act else (of, form["command"].get("nonce"))
        for event in act["events"]:
            if event["type"] in ("text_erased", "scrubs_inherited"):
                vouched |= {scrub["act"]: scrub["digest"] for scrub in event["scrubbed"]}
            if event["type"] == "seeds_committed":
                if retired := event["retired"]:
                    assert retired["seed"] == live, "retired"
                    for kind in filter(retired.get, ("open", "secret")):
                        seed = seeds[live, kind == "secret"] = bytes.fromhex(retired[kind])
                        assert sha256(seed).hexdigest() == promised[kind], "commitment"
                else:
                    restored = (act["command"]["type"], act["member"], act["via"]) == ("rotate_seeds", None, "server")
                    assert restored or act["command"]["type"] in ("create_game", "fork", "import"), "unrevealed"
                live, promised = number, event
    assert (len(lines), previous.hex()) == (header["acts"], header["hash"]), "cut"
    assert vouched == {line["number"]: present_digest(line) for line in lines if line.get("scrubbed")}, "scrubbed"
    checked = 0
    for (_, label, index, secret, seed, sides, shown), (number, nonce) in dice.items():
        if (seed, secret) in seeds:
            assert face(seeds[seed, secret], number, nonce, label, index, sides) == shown, "die"
            checked += 1
    return checked


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:  # noqa: PTH123
        print(verify(file.read()), "dice checked")
