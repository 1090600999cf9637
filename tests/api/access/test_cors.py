import pytest

from api.routes import all_operations

ORIGIN = {"Origin": "https://tabletop.example"}
SENT = {"authorization", "content-type", "idempotency-key", "if-match", "last-event-id", "chronicler-member", "prefer"}


def named_in(answer, header):
    return set(answer.headers[header].lower().split(", "))


def test_every_route_passes_a_preflight_with_no_credential(service):
    for operation in all_operations():
        if operation.path.startswith("/v1/"):
            asking = {
                "Access-Control-Request-Method": operation.method,
                "Access-Control-Request-Headers": ",".join(SENT),
            }

            answer = service.request("OPTIONS", operation.path, headers=ORIGIN | asking)

            assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (204, "*")
            assert operation.method.lower() in named_in(answer, "access-control-allow-methods")
            assert named_in(answer, "access-control-allow-headers") >= SENT


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/state", None, 200),
        ("POST", "/acts", {"type": "note", "text": "Hello"}, 201),
        ("POST", "/acts", {"type": "nothing"}, 422),
        ("GET", "/stream?after=x", None, 422),
        ("GET", "/members/nobody", None, 404),
        ("GET", "/nowhere", None, 404),
        ("PUT", "/state", None, 405),
        ("GET", "/stream", None, 200),
        ("GET", "/replay", None, 200),
    ],
)
def test_a_page_can_read_every_kind_of_answer(game, method, path, body, status):
    headers = ORIGIN | {"Authorization": f"Bearer {game.tokens['gm']}"}

    with game.service.http.stream(method, f"/v1/games/{game.id}{path}", headers=headers, json=body) as answer:
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (status, "*")
        assert named_in(answer, "access-control-expose-headers") >= {"etag", "retry-after", "preference-applied"}
        assert "access-control-allow-credentials" not in answer.headers


def test_a_page_cannot_read_the_metrics(service):
    for path in ("/metrics", "/metrics/"):
        answer = service.request("GET", path, headers=ORIGIN)

        assert (answer.status_code, answer.headers.get("access-control-allow-origin")) == (200, None)
