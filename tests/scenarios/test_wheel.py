"""The package as it is installed, away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.service import environment

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_all_that_the_service_needs(tmp_path, postgres):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    run = f"import api.cli.main as cli; assert cli.__file__.startswith({str(installed)!r}); cli.main()"

    done = subprocess.run(
        [sys.executable, "-c", run, "demo", "--data-dir", "data"],
        cwd=tmp_path,
        env=environment(postgres.create_database()) | {"PYTHONPATH": str(installed)},
        capture_output=True,
        text=True,
    )

    assert done.stdout.count("#token=") == 3, done.stderr
    assert (installed / "api/console/index.html").exists()
