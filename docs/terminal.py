"""Plays any game: pip install httpx jsonpatch; python terminal.py http://127.0.0.1:8000 MEMBER_TOKEN"""

import json
import re
import sys
import threading
import time
from contextlib import suppress
from difflib import get_close_matches

import httpx
import jsonpatch

USAGE = "Type `? [name]` to list actions, an action's number, a command (note Hi), `help [command]` or `show [/at]`."
PAIR = re.compile(r"""(['"]?)(\w+)=(?:(['"])(.*?)\3|(.*?))\1(?=\s+['"]?\w+=|$)""")
http = httpx.Client(base_url=f"{sys.argv[1]}/v1", headers={"Authorization": f"Bearer {sys.argv[2]}"}, timeout=45)
if not (me := http.get("/me").json()).get("game"):
    sys.exit(me.get("detail", "Give a member's token, not an API key."))
commands = {one["type"].split(".")[-1]: one for one in http.get(f"/rulesets/{me['ruleset']}").json()["commands"]}
state, offered, resume = {}, {}, {}


def say(text):
    """Players write this text, so it must not be able to drive the terminal."""
    print("".join(mark if mark.isprintable() or mark == "\n" else " " for mark in text), flush=True)


def follow():
    global state, resume
    while True:
        with suppress(httpx.TransportError), http.stream("GET", f"/games/{me['game']}/stream", headers=resume) as got:
            if got.status_code in (401, 404):
                return say("You are no longer at this table.")
            message = {}
            for line in got.iter_lines():
                name, _, message[name] = line.partition(": ")
                if not line and "data" in message:
                    data, whole = json.loads(message.pop("data")), message["event"] == "state"
                    state = data if whole else jsonpatch.apply_patch(state, data["patch"])
                    resume = {"Last-Event-ID": message["id"]}
                    say(f"Joined as {me['name']}. {USAGE}" if whole else f"#{data['number']} {data['text']}")
                    if any(me["member"] in prompt["members"] for prompt in state["prompts"]):
                        offer(only_answers=True)
        time.sleep(1)


def offer(character=None, only_answers=False):
    global offered
    found = http.get(f"/games/{me['game']}/actions", params={"character": character} if character else {}).json()
    offered = dict(enumerate((one for one in found.get("actions", ()) if "prompt" in one or not only_answers), 1))
    questions = {prompt["id"]: f"{prompt['text']}\n" for prompt in state.get("prompts", ())}
    rows = [f"{questions.pop(one.get('prompt'), '')}  [{number}] {one['label']}" for number, one in offered.items()]
    say("\n".join(rows) or found.get("detail", "There is nothing for you to do now."))


def fields_in(typed, schema):
    first = "" if not typed or PAIR.match(typed) else [*schema["required"], "text"][1] + "="
    for _, name, _, quoted, bare in PAIR.findall(first + typed):  # A value is quoted, or runs up to the next `field=`.
        field, value = schema["properties"].get(name, {}), quoted or bare
        is_text = all(one.get("type") in ("string", "null") for one in field.get("anyOf", [field]))
        with suppress(ValueError):
            value = value if is_text else json.loads(value)
        yield name, value


def play(command, asked=None):
    if asked:
        given = input(f"{asked['label']} ")
        command = command | {asked["field"]: int(given) if asked["kind"] == "number" else given}
    if (answer := http.post(f"/games/{me['game']}/acts", json=command)).is_error:
        say(answer.json()["detail"])


def obey(word="?", rest=""):
    if word == "?":
        offer(rest)
    elif word.isdigit():
        play(offered[int(word)]["command"], offered[int(word)].get("input"))
    elif word == "show":
        say(json.dumps(jsonpatch.JsonPointer(rest).resolve(state), indent=2, ensure_ascii=False))
    elif word == "help" and not rest:
        say(" ".join(name for name, one in commands.items() if me["role"] == "gm" or not one["gm_only"]))
    elif not (schema := commands.get(name := rest if word == "help" else word, {}).get("schema")):
        say(f"There is no command `{name}`. Did you mean `{get_close_matches(name, commands, 1, 0)[0]}`? {USAGE}")
    elif word == "help":
        fields = [name if name in schema["required"] else f"[{name}]" for name in schema["properties"]]
        say(f"{schema['description']}\nFields: {' '.join(fields[1:])}")
    else:
        play({"type": commands[word]["type"], **dict(fields_in(rest, schema))})


threading.Thread(target=follow, daemon=True).start()
for typed in sys.stdin:
    try:
        obey(*typed.strip().split(maxsplit=1))
    except (KeyError, ValueError, jsonpatch.JsonPointerException):
        say(USAGE)
    except httpx.TransportError:
        say("The server did not answer. Watch the log before you try again.")
