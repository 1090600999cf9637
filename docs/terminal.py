"""A terminal client for any Chronicler game. It knows no rules.

pip install httpx jsonpatch; python terminal.py http://127.0.0.1:8000 MEMBER_TOKEN
"""

import json
import shlex
import sys
import threading
import time
from contextlib import suppress

import httpx
import jsonpatch

USAGE = "Type a command (note text='We set sail'), an option's number, `help [command]` or `show [/sheets/mira]`."
http = httpx.Client(base_url=f"{sys.argv[1]}/v1", headers={"Authorization": f"Bearer {sys.argv[2]}"}, timeout=45)
if "game" not in (me := http.get("/me").json()):
    sys.exit(me["detail"])
commands = {one["type"].split(".")[-1]: one for one in http.get(f"/rulesets/{me['ruleset']}").json()["commands"]}
state, offered = {}, []


def say(text):
    """Players write this text, so it must not be able to drive the terminal."""
    print("".join(mark if mark.isprintable() or mark == "\n" else " " for mark in text), flush=True)


def follow():
    resume = {}
    while True:
        with suppress(httpx.TransportError), http.stream("GET", f"/games/{me['game']}/stream", headers=resume) as got:
            if got.status_code in (401, 404):
                return say("You are no longer at this table.")
            message = {}
            for line in got.iter_lines():
                name, _, message[name] = line.partition(": ")
                if not line and "data" in message:
                    receive(message["event"], json.loads(message.pop("data")))
                    resume = {"Last-Event-ID": message["id"]}
        time.sleep(1)


def receive(event, data):
    global state, offered
    state = data if event == "state" else jsonpatch.apply_patch(state, data["patch"])
    mine = [prompt for prompt in state["prompts"] if me["member"] in prompt["members"] or me["role"] == "gm"]
    offered = [(prompt, option) for prompt in mine for option in prompt["options"]]
    say(f"Joined as {me['member']}. {USAGE}" if event == "state" else f"#{data['number']} {data['text']}")
    for number, (prompt, option) in enumerate(offered, 1):
        say((f"{prompt['text']}\n" if option is prompt["options"][0] else "") + f"  [{number}] {option['label']}")


def value_of(text):
    with suppress(ValueError):
        return json.loads(text)
    return text


def play(command):
    answer = http.post(f"/games/{me['game']}/acts", json=command)
    if answer.is_error:
        say(answer.json()["detail"])


def obey(word, *rest):
    if word.isdigit():
        prompt, option = dict(enumerate(offered, 1))[int(word)]
        given = input(f"{option['input']['label']} ") if option["input"] else None
        given = value_of(given) if given and option["input"]["kind"] == "number" else given
        play({"type": "answer", "prompt": prompt["id"], "option": option["id"], "input": given})
    elif word == "show":
        say(json.dumps(jsonpatch.JsonPointer("".join(rest)).resolve(state), indent=2, ensure_ascii=False))
    elif word == "help" and rest:
        schema = commands[rest[0]]["schema"]
        fields = [name if name in schema["required"] else f"[{name}]" for name in schema["properties"]]
        say(f"{schema['description']}\nFields: {' '.join(fields[1:])}")
    elif word == "help":
        say(" ".join(name for name, one in commands.items() if me["role"] == "gm" or not one["gm_only"]))
    else:
        fields = {name: value_of(text) for name, text in (pair.split("=", 1) for pair in rest)}
        play({"type": commands[word]["type"], **fields})


threading.Thread(target=follow, daemon=True).start()
for typed in filter(str.strip, sys.stdin):
    try:
        obey(*shlex.split(typed))
    except (KeyError, ValueError, jsonpatch.JsonPointerException):
        say(USAGE)
    except httpx.TransportError:
        say("The server did not answer. Watch the log before you try again.")
