"""What rulings did to a game. They are lawful, so an export with them holds, and a player still wants to know."""

from collections import defaultdict

from msgspec import UnsetType

from service.audit.records import PlainAct


class RulingTally:
    def __init__(self) -> None:
        self.made: list[int] = []
        self.insertions: list[int] = []
        # The acts that are not as they were played, by their status, and those of them that each member played.
        self.changed: dict[str, list[int]] = defaultdict(list)
        self.changed_of: dict[str | None, list[int]] = defaultdict(list)

    def take(self, act: PlainAct, status: str | UnsetType) -> None:
        if act.events and act.events[0].get("type") == "ruled":
            self.made.append(act.number)
            if not status and (act.command or {}).get("type") == "insert":
                self.insertions.append(act.number)
        if status:
            self.changed[status].append(act.number)
            self.changed_of[act.member].append(act.number)
