import errno
import socket

import pytest
from ifaddr import IP, Adapter

from scorekeeper.games.failure import Failure
from scorekeeper.hosts.server import addresses
from scorekeeper.hosts.server.addresses import Address


def adapters(**held):
    six = IP(("fe80::1", 0, 0), 64, "")
    return [Adapter(name, name, [six, IP(ip, 24, name)]) for name, ip in held.items()]


@pytest.mark.parametrize(
    "others",
    [
        {"lo": "127.0.0.1"},
        {"docker0": "172.17.0.1", "virbr0": "192.168.122.1"},
        {"utun3": "10.0.0.2", "VirtualBox Host-Only": "192.168.56.1"},
        {"en5": "169.254.3.4"},
    ],
)
def test_the_wifi_is_preferred(others):
    assert addresses.on_local_network(adapters(**others, wlan0="10.9.8.7")) == "10.9.8.7"


def test_a_computer_on_no_network_says_so():
    with pytest.raises(Failure, match="no network"):
        addresses.on_local_network(adapters(lo="127.0.0.1"))


@pytest.mark.parametrize("typed", ["0.0.0.0", "::", "224.0.0.1", "my laptop", "127.0.0.1:80"])
def test_an_address_that_makes_no_link_is_refused(typed):
    with pytest.raises(Failure, match="cannot go in a link"):
        addresses.checked(typed)


def test_addresses_are_written_as_browsers_write_them():
    assert addresses.checked("localhost") == "127.0.0.1"
    assert Address(addresses.checked("[0::1]"), 8700).url("k") == "http://[::1]:8700/?key=k"
    assert Address("127.0.0.1", 80).url() == "http://127.0.0.1/"


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.EADDRNOTAVAIL, "not an address of this computer"), (errno.EACCES, "Cannot listen")],
)
def test_a_refusal_by_the_system_is_put_in_words(monkeypatch, code, words):
    def refuse(*args, **options):
        raise OSError(code, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(Failure, match=words):
        addresses.listening("127.0.0.2", [8700])
