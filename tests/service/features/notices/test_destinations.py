"""The address check alone. Its resolver is passed in, and nothing is connected to."""

import pytest

from service.outbound.attempt import Failure
from service.outbound.destinations import check_url

PUBLIC = "93.184.215.14"
NOT_PUBLIC = """
0.0.0.0 127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 192.0.0.8 198.18.0.1
224.0.0.1 255.255.255.255 :: ::1 fe80::1 fec0::1 fd00::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1
::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1
"""


def fault(url, *addresses):
    with pytest.raises(Failure) as raised:
        check_url(url, resolve=lambda _: addresses)
    return raised.value.code


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_one_address_that_is_not_public_refuses_the_host(address):
    assert fault("https://hook.example/", PUBLIC, address) == "private_address"


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::1", f"64:ff9b::{PUBLIC}"])
def test_the_destination_holds_the_address_that_was_checked(address):
    answers = iter([[address], ["10.0.0.1"]])
    found = check_url("https://hook.example/a?b=c", resolve=lambda _: next(answers))
    assert found == (True, "hook.example", 443, "/a?b=c", [address])


def test_the_host_may_allow_private_addresses():
    found = check_url("http://nas.example:81", private=True, resolve=lambda _: ["10.0.0.1"])
    assert found == (False, "nas.example", 81, "/", ["10.0.0.1"])


@pytest.mark.parametrize(
    "url",
    ["ftp://a.example", "http://", "http://[", "http://u:p@a.example", "http://a.example:99999",
     "http://a.example/\r\nX: y", "http://a.example/é", "http://a.example\\b"],
)  # fmt: skip
def test_a_malformed_url_is_refused(url):
    assert fault(url, PUBLIC) == "bad_url"


def test_a_host_with_no_address_is_refused():
    assert fault("https://hook.example/") == "unknown_host"
