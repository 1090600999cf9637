"""Exports and imports that are compressed."""

import gzip
import io
import tarfile

import pytest
from click.testing import CliRunner

from api.cli.verify import verify
from events.refusals import TooLarge
from service.node import running_node
from service.runtime.settings import ServiceSettings
from service.transfer import uploads
from tests.support.exports import edited, export_of, file_of, imported, short_game
from tests.support.service import chronicler, ok, problem

DAMAGE = {
    "cut short": lambda packed: packed[: len(packed) // 2],
    "cut before its checksum": lambda packed: packed[:-8],
    "with a wrong checksum": lambda packed: packed[:-8] + bytes(4) + packed[-4:],
    "with a wrong first block": lambda packed: packed[:10] + b"\xff" + packed[11:],
    "with something after it": lambda packed: packed + b"and more",
}


@pytest.fixture(scope="module")
def lines():
    return export_of(short_game())


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br", "gzip"),
        ("br, GZIP ; q=0.5", "gzip"),
        ("*", "gzip"),
        ("", None),
        ("br", None),
        ("gzip;q=0", None),
        ("*, gzip;q=0.0", None),
        ("identity, gzip;q=0.5", None),
    ],
)
def test_an_export_is_compressed_only_for_a_client_that_accepts_it(game, accepted, encoding):
    answer = game.request("GET", "/export", headers={"Accept-Encoding": accepted})

    assert (answer.headers.get("content-encoding"), answer.headers["vary"]) == (encoding, "Accept-Encoding")
    assert answer.content == game.request("GET", "/export", headers={"Accept-Encoding": "identity"}).content


@pytest.mark.parametrize("headers", [{}, {"Content-Encoding": "gzip"}])
def test_an_import_takes_gzip_whether_or_not_a_header_says_so(service, lines, headers):
    in_two_members = gzip.compress(file_of(lines[:5])) + gzip.compress(file_of(lines[5:]))

    assert imported(service, in_two_members, headers).acts()[-2]["hash"] == lines[0]["hash"]


@pytest.mark.parametrize("encoding", ["br", "deflate", "gzip, gzip"])
def test_any_other_encoding_is_refused(service, lines, encoding):
    answer = service.request("POST", "/v1/imports", service.key, {"Content-Encoding": encoding}, content=file_of(lines))

    assert problem(answer, 415) == "unsupported_encoding"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_and_leaves_nothing(service, lines, damage):
    file = DAMAGE[damage](gzip.compress(file_of(edited(lines, 0, external_id="never-unpacked"))))

    answer = service.request("POST", "/v1/imports", service.key, content=file)
    checked = CliRunner().invoke(verify, ["-"], input=io.BufferedReader(io.BytesIO(file)))

    assert (problem(answer, 422), checked.exit_code) == ("invalid_export", 1)
    assert "The gzip file is" in answer.json()["detail"]
    assert "The gzip file is" in checked.output
    assert ok(service.request("GET", "/v1/games?external_id=never-unpacked", service.key))["games"] == []


def test_bytes_after_the_end_of_a_gzip_file_are_named(service, lines):
    answer = service.request("POST", "/v1/imports", service.key, content=gzip.compress(file_of(lines)) + b"\r\n")

    assert "added after its end" in answer.json()["detail"]


@pytest.mark.parametrize("mode", ["w", "w:gz"])
@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_archive_is_named_as_one(service, lines, mode, form, tmp_path):
    (tmp_path / "game.ndjson").write_bytes(file_of(lines))
    with tarfile.open(tmp_path / "archive", mode, format=form) as archive:
        archive.add(tmp_path / "game.ndjson", "game.ndjson")

    answer = service.request("POST", "/v1/imports", service.key, content=(tmp_path / "archive").read_bytes())

    assert "tar archive" in answer.json()["detail"]
    assert "tar archive" in CliRunner().invoke(verify, [str(tmp_path / "archive")]).output


async def test_the_size_cap_holds_for_what_an_upload_unpacks_to(service, lines, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD", len(file_of(lines)) - 1)

    async def body():
        yield gzip.compress(file_of(lines))

    async with running_node(ServiceSettings(database_url=service.database_url), delivers=False) as node:
        with pytest.raises(TooLarge):
            await uploads.import_upload(node, "default", body(), None)


def test_the_commands_write_and_read_gz_files(service, game, tmp_path):
    file = tmp_path / "game.ndjson.gz"

    chronicler("export", game.id, file, database_url=service.database_url)

    assert (
        gzip.decompress(file.read_bytes()).splitlines()[1:] == game.request("GET", "/export").content.splitlines()[1:]
    )
    assert CliRunner().invoke(verify, [str(file)]).output.startswith("OK.")
    assert "GM token" in chronicler("import", file, database_url=service.database_url).stdout
