"""The guard on where a webhook may point. These look up no name, and connect only to a listener of their own."""

import pytest

from events.refusals import Malformed
from service.webhooks.addresses import host_of, may_reach, written_addresses
from service.webhooks.courier import wait_after
from service.webhooks.sender import ANSWER_SECONDS, Sender
from tests.faults.receiver import LOOPBACK, Receiver

NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 192.0.0.9 192.0.2.1 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 2001:db8::1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_out_of_reach(address):
    assert not may_reach(address, ())


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"])
def test_a_public_address_is_in_reach(address):
    assert may_reach(address, ())


def test_an_operator_opens_only_the_networks_that_they_list():
    reached = [one for one in NOT_PUBLIC.split() if may_reach(one, ["10.0.0.0/16", "::1/128"])]

    assert reached == ["::1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1"]


@pytest.mark.parametrize(
    "url",
    [
        *("", "bot", "//bot/", "ftp://bot/", "file:///etc/hosts", "http://", "http://bot:99999/", "http://bot:0/"),
        *("http://[::1/", "http://a b/", "http://bot/\r\nHost: x", f"http://{'a' * 70}.test/"),
        *("http://2130706433/", "http://0x7f.1/", "http://127.1/", "http://0177.0.0.1/"),
    ],
)
def test_a_url_that_is_not_plainly_http_is_refused(url):
    with pytest.raises(Malformed):
        written_addresses(host_of(url))


def test_the_host_is_the_one_that_would_be_connected_to():
    assert written_addresses(host_of("https://bot.test@127.0.0.1:8443/a?b#@c")) == ["127.0.0.1"]
    assert written_addresses(host_of("http://App.LocalHost./")) == ["127.0.0.1", "::1"]
    assert written_addresses(host_of("https://bot.test/")) is None


async def test_the_address_is_checked_again_on_connecting():
    answers = []
    with Receiver() as receiver:
        for allowed in ((), (LOOPBACK,)):
            sender = Sender(allowed)
            answers.append((await sender.send(receiver.url, "whsec_c2VjcmV0", "msg", b"{}"), len(receiver.attempts)))
            await sender.close()

    assert "not public" in answers[0][0]
    assert (answers[0][1], answers[1]) == (0, (204, 1))


def test_retries_start_soon_and_are_never_five_minutes_apart():
    assert wait_after(1) < 5
    assert max(map(wait_after, range(1, 2000))) + ANSWER_SECONDS < 300
