import subprocess

from service.postgres.postgres import find_program
from tests.support.frozen import frozen_json, unpacked
from tests.support.service import Game, Service


def query(url, sql):
    psql = [find_program("psql"), "--no-psqlrc", "--quiet", "--tuples-only", "--set", "ON_ERROR_STOP=1", url]
    return subprocess.run(psql, input=sql, capture_output=True, check=True).stdout.strip()


def test_the_read_models_of_version_1_are_counted_again(postgres):
    url, expected = postgres.create_database(), frozen_json("v1", "expected")["chronicle"]
    query(url, unpacked("v1", "database.sql"))
    assert query(url, b"SELECT count(*) FROM checkpoints") == b"3"

    with Service(url) as service:
        assert query(url, b"SELECT count(*) FROM checkpoints") == b"0"
        assert Game(service, expected["id"], expected["tokens"]).get("/analytics/rulings", character="mira")["rows"]
