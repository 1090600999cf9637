"""A read-only spell: nodes start in it, reads go on through the real Caddyfile, and all recovers unaided."""

from contextlib import ExitStack, contextmanager

from tests.deploy.proxy import Proxy
from tests.support.servers import wait_until
from tests.support.service import Service, ok, problem


@contextmanager
def read_only(postgres, url):
    name = url.rpartition("/")[2].partition("?")[0]
    postgres.sql(
        f"ALTER DATABASE {name} SET default_transaction_read_only = on",
        f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    yield
    postgres.sql(f"ALTER DATABASE {name} RESET ALL")


def test_a_node_waits_to_migrate_and_once_migrated_starts_and_serves_reads(postgres, tmp_path):
    url = postgres.create_database()
    first, node = Service(url), Service(url, api_key="chk_not_stored_yet")
    with ExitStack() as stack:
        stack.push(first)
        stack.push(node)
        with read_only(postgres, url):
            first.start(wait=False)
            wait_until(lambda: "read-only" in first.output, "the warning")
        first.wait()
        game = first.new_game()
        state = game.state()
        proxy = stack.enter_context(Proxy([first, node], tmp_path))
        first.stop()
        game = game.on(proxy)

        with read_only(postgres, url):
            node.start(wait=False)
            wait_until(lambda: node.process.poll() or game.request("GET", "/state").is_success, "a read")

            assert game.state() == state, node.output
            ok(game.request("POST", "/preview", json={"type": "note", "text": "What if"}))
            assert problem(game.attempt("note", text="Not now"), 503) == "unavailable"
            for answer in node.http.get("/health/ready"), game.on(node).attempt("note", text="Not now"):
                assert (problem(answer, 503), "read-only" in answer.text) == ("unavailable", True)
            assert "postgres_back" not in node.output

        wait_until(lambda: game.attempt("note", text="Now").is_success, "a write")
        wait_until(lambda: proxy.request("GET", "/v1/games", node.key).is_success, "the key")
        wait_until(lambda: "postgres_back" in node.output, "the end in the log")
