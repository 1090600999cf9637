"""The process that installs one conda-forge package: `python -m ... SPEC PREFIX`."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_package(spec: str, prefix: Path) -> None:
    downloads = prefix.parent / "downloads"
    print(f"Looking for {spec} on conda-forge ...", flush=True)
    records = await solve(
        ["conda-forge"], [spec], gateway=Gateway(downloads / "index"), virtual_packages=VirtualPackage.detect()
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Installing {len(records)} packages ({megabytes:.0f} MB) into {prefix}, this once ...", flush=True)
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty())
    # The caller marks the prefix as whole next, and that mark must not outlast the files in a power cut.
    os.sync()
    print(f"Installed {spec}.", flush=True)


if __name__ == "__main__":
    status = 1
    try:
        asyncio.run(install_package(sys.argv[1], Path(sys.argv[2])))
        status = 0
    except (Exception, KeyboardInterrupt) as error:  # rattler's exceptions share no base class
        print(str(error) or "Interrupted.", flush=True)
    # Rattler's native threads may still be calling into Python, which is unsafe while the interpreter winds down.
    os._exit(status)
