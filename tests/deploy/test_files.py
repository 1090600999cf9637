"""What can be checked of deploy/ without a Docker engine."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from service.postgres.conda import conda_programs
from tests.support.servers import HOST, free_port

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SECRETS = {"CHRONICLER_API_KEY": "a-key-for-this-test", "POSTGRES_PASSWORD": "p@ss/word"}


def run(*command, **variables):
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **variables}, capture_output=True, text=True)


def compose_config(**variables):
    compose = conda_programs("docker-compose") / "docker-compose"
    arguments = ["--file", DEPLOY / "compose.yaml", "--env-file", os.devnull, "config", "--format", "json"]
    return run(compose, *arguments, **variables)


def caddy(command, home, **variables):
    program = conda_programs("caddy") / "caddy"
    result = run(program, command, "--config", DEPLOY / "Caddyfile", HOME=str(home), **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def proxy_of(config):
    (server,) = json.loads(config)["apps"]["http"]["servers"].values()
    reads, proxy = [step for route in server["routes"] for step in route["handle"] if "upstreams" in step]
    assert json.dumps(reads).replace("?to=read", "") == json.dumps(proxy)
    return server["listen"], [upstream["dial"] for upstream in proxy["upstreams"]]


def pins(name):
    text = (DEPLOY / name).read_text().replace("\\\n", " ")
    return [line for line in text.splitlines() if line[:1].isalnum()]


def pinned_versions(name):
    found = (re.match(r"(\S+)==(\S+)", line) for line in pins(name))
    return {(canonicalize_name(pin[1]), pin[2]) for pin in found}


@pytest.fixture(scope="module")
def services():
    result = compose_config(**SECRETS)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


def test_nodes_have_the_password_that_postgres_was_given(services):
    assert services["node1"]["environment"]["PGPASSWORD"] == SECRETS["POSTGRES_PASSWORD"]
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == SECRETS["POSTGRES_PASSWORD"]


@pytest.mark.parametrize("missing", SECRETS)
def test_compose_has_no_default_secret(missing):
    result = compose_config(**{name: value for name, value in SECRETS.items() if name != missing})

    assert result.returncode != 0
    assert missing in result.stderr


def test_the_proxy_listens_on_the_published_port_and_reaches_every_node(services, tmp_path):
    variables = services["proxy"]["environment"]
    caddy("validate", tmp_path, **variables)

    listen, nodes = proxy_of(caddy("adapt", tmp_path, **variables))

    assert listen == [f"0.0.0.0:{services['proxy']['ports'][0]['target']}"]
    assert nodes == [f"{name}:8000" for name in sorted(services) if name.startswith("node")]


def test_the_images_health_check_asks_the_node_whatever_proxy_is_set(service):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .*\n +CMD (.*)", (DEPLOY / "Dockerfile").read_text(), re.M)[1])
    closed = free_port()

    def check(port):
        command = [argument.replace("8000", str(port)) for argument in arguments]
        return run(sys.executable, *command, http_proxy=f"http://{HOST}:{closed}").returncode

    assert (check(service.port), check(closed)) == (0, 1)


def test_the_image_copies_every_package_and_only_what_its_context_holds():
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    copied = {source for sources in copies for source in sources.split()}

    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert copied >= set(PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
    assert [source for source in copied if not (ROOT / source).exists()] == []


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("requirements.txt", PYPROJECT["project"]["dependencies"]),
        ("requirements-build.txt", PYPROJECT["build-system"]["requires"]),
        *(
            # An extra with no file of its own is pinned among the development tools.
            (f"requirements-{extra if extra == 'bench' else 'dev'}.txt", needs)
            for extra, needs in PYPROJECT["project"]["optional-dependencies"].items()
        ),
    ],
)
def test_pins_meet_pyproject_with_hashes_and_name_no_registry(name, wanted):
    versions = pinned_versions(name)
    unmet = [
        str(need)
        for need in map(Requirement, wanted)
        if not any(
            package == canonicalize_name(need.name) and version in need.specifier for package, version in versions
        )
    ]

    assert unmet == [], "run `make pins`"
    assert all("--hash=sha256:" in line for line in pins(name))
    assert "://" not in (DEPLOY / name).read_text()


def test_the_tests_run_on_the_versions_that_are_deployed():
    assert pinned_versions("requirements.txt") <= pinned_versions("requirements-dev.txt")
