# What the manual's examples use. With `make run` going, load it from the same folder: . docs/shell.sh
# For another server, set CHRONICLER_URL and CHRONICLER_API_KEY first.

URL=${CHRONICLER_URL:-http://127.0.0.1:8000}
KEY=${CHRONICLER_API_KEY:-$(cat .data/demo-key)}
PATH=$PATH:$PWD/.venv/bin

# new_game RULESET: makes a game that allows physical dice. GAME is then its address, and AUTH its GM's header.
new_game() {
  NEW=$(curl -sS "$URL/v1/games" -H "Authorization: Bearer $KEY" \
    -d '{"ruleset": "'"$1"'", "name": "Thornwharf", "settings": {"entered_dice": true}}')
  GAME=$URL/v1/games/$(printf %s "$NEW" | pick id) && AUTH="Authorization: Bearer $(printf %s "$NEW" | pick token)"
}

# new_player ID NAME: seats a player, and prints their header.
new_player() {
  echo "Authorization: Bearer $(curl -sS "$GAME/members" -H "$AUTH" \
    -d '{"id": "'"$1"'", "name": "'"$2"'", "role": "player"}' | pick token)"
}

# play COMMAND [HEADER]: plays a command, by default as the GM, and prints the act's number and text.
play() {
  curl -sS "$GAME/acts" -H "${2:-$AUTH}" -d "$1" | pick number text
}

# pick FIELD...: prints those fields of a JSON answer. A field may be a path, such as sheets.mira.hp or rows.0.
pick() {
  python3 -c '
import functools, json, sys
answer = json.loads(sys.stdin.read() or sys.exit("No answer. Is the server running?"))
if "code" in answer and "detail" in answer:
    sys.exit("Refused ({code}): {detail}".format(**answer))
step = lambda value, key: value[int(key) if isinstance(value, list) else key]
values = [functools.reduce(step, path.split("."), answer) for path in sys.argv[1:]]
print(*(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False) for value in values))
' "$@"
}
