"""What a server says of itself in `postmaster.pid`."""

from dataclasses import dataclass
from pathlib import Path

from service.postgres.sockets import PREFIX


@dataclass(frozen=True)
class PidFile:
    pid: int | None
    ready: bool
    started_by_hand: bool

    @classmethod
    def read(cls, path: Path) -> "PidFile":
        """The server adds the lines one by one, so any may be missing, as may the file."""
        try:
            lines = path.read_text(errors="replace").splitlines()
        except FileNotFoundError:
            lines = []
        pid, _, _, _, socket_folder, address, _, status = [*lines, *[""] * 8][:8]
        return cls(
            pid=int(pid) if pid.isdecimal() and int(pid) > 1 else None,
            ready=status.strip() == "ready",
            started_by_hand=bool(socket_folder or address) and PREFIX not in socket_folder,
        )
