"""Programs from conda-forge, installed once into a cache that all data folders share."""

import os
import shutil
import sys
from pathlib import Path

import platformdirs

from service.postgres.account import Account
from service.postgres.child import run_module
from service.postgres.errors import EmbeddedPostgresError
from service.postgres.locks import is_held, locked

SYSTEM_CACHE = Path("/var/cache/chronicler")
STDERR = 2


def cache_folder() -> Path:
    """The user's cache, unless Postgres could not run from there, as under root's home."""
    chosen = Path(os.environ.get("CHRONICLER_CACHE_DIR") or platformdirs.user_cache_path("chronicler")).resolve()
    return chosen if Account.for_postgres().can_reach(chosen) else SYSTEM_CACHE


def conda_programs(package: str, major: int | None = None) -> Path:
    """Return the folder of a package's programs, installing the package if the cache lacks it."""
    prefix = cache_folder() / (package if major is None else f"{package}-{major}")
    try:
        _install_once(package if major is None else f"{package} {major}.*", prefix)
    except OSError as error:
        raise EmbeddedPostgresError(
            f"Cannot install {package} into {prefix}: {error}. Set CHRONICLER_CACHE_DIR to a folder you can write to."
        ) from error
    return prefix / "bin"


def _install_once(spec: str, prefix: Path) -> None:
    # The prefix is baked into the programs, so they cannot be installed aside and then moved into place.
    finished = prefix / ".installed"
    if finished.exists():
        return
    _make_readable_folder(prefix.parent)
    lock = prefix.with_name(f"{prefix.name}.lock")
    if is_held(lock):
        print(f"Waiting for another process to install {spec} ...", file=sys.stderr, flush=True)
    with locked(lock) as descriptor:
        if not finished.exists():
            _install(spec, prefix, descriptor)
            finished.touch()


def _make_readable_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_readable_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        if os.geteuid() == 0:
            folder.chmod(0o755)


def _install(spec: str, prefix: Path, lock: int) -> None:
    if prefix.exists():
        shutil.rmtree(prefix)
    # A process of its own has its own umask and event loop, and keeps the lock if it outlives us.
    installer = run_module("conda_installer", [spec, str(prefix)], inherit=lock, output=STDERR, detached=False)
    installer.communicate()
    if installer.returncode != 0:
        raise EmbeddedPostgresError(
            f"Could not install {spec} from conda-forge into {prefix}. "
            "Check the network, or install it with this machine's package manager."
        )
