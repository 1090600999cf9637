"""The API's answers, cut down to what a model needs, since it pays for every word that it reads."""

import json
import re
from typing import Any

from api.mcp.seat import Json

ODDS_DIGITS = 3
# The odds of a dice expression can have an entry for each of thousands of totals.
MOST_ODDS = 40


def written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def pruned(value: Any) -> Any:
    """Without the fields that are null, false or empty. A list keeps its length, and 0 stays."""
    if isinstance(value, list):
        return [pruned(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {name: pruned(item) for name, item in value.items() if item is not False and item not in (None, "", [], {})}


def only(value: Json, *names: str) -> Json:
    kept: Json = pruned({name: value.get(name) for name in names})
    return kept


def odds_in(value: Json) -> Json:
    odds = value.get("odds") or {}
    rounded = {outcome: round(chance, ODDS_DIGITS) for outcome, chance in odds.items()}
    return {"odds": rounded} if 0 < len(odds) <= MOST_ODDS else {}


def without_defaults(command: Json, schema: Json | None) -> Json:
    """The same command. Only its schema can say whether a null or a false may be left out."""
    fields = schema["properties"] if schema else {}
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    return {name: value for name, value in command.items() if name not in defaults or value != defaults[name]}


def whole_schema(schema: Json, definitions: Json) -> Json:
    """With the definitions that it refers to. Commands within commands are left as references."""
    used: Json = {}
    unread = [schema]
    while unread:
        for name in re.findall(r'"#/\$defs/([^"]+)"', written(unread.pop())):
            if name not in used and "discriminator" not in definitions[name]:
                used[name] = definitions[name]
                unread.append(used[name])
    return schema | ({"$defs": used} if used else {})
