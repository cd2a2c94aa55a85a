"""What a host must put right is said in one line."""

import socket

import pytest

from tests.support.remote import velodrome
from workers.supervisor.data_folder import DataFolder


@pytest.fixture
def closed_port():
    """Bound, so that nobody else has it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def serve(data_dir, *flags, **how):
    return velodrome("serve", "--port", 0, "--data-dir", data_dir, *flags, **how)


def only_line(ended):
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(serve(tmp_path, "--port", port, fresh=True))
    assert line == f"Error: Port {port} is in use. Choose another with --port."


def test_a_data_folder_in_use_is_named(tmp_path):
    with DataFolder(tmp_path).own() as redis:
        assert f"{tmp_path} is in use by another Velodrome" in only_line(serve(tmp_path))
        assert redis.running


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    assert only_line(serve(tmp_path / "file")).endswith("/file: it is a file.")


def test_with_no_redis_and_no_network_the_ways_out_are_listed(tmp_path, closed_port):
    proxy = f"http://127.0.0.1:{closed_port}"
    proxies = {"http_proxy": proxy, "https_proxy": proxy, "all_proxy": proxy, "no_proxy": ""}
    bare = {"PATH": "", "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    env = bare | proxies | {name.upper(): value for name, value in proxies.items()}
    line = only_line(serve(tmp_path / "data", env=env))
    assert "Check the network, install redis-server, or pass --redis-url." in line


def test_with_no_redis_and_nowhere_to_keep_one_the_cache_is_named(tmp_path):
    file = tmp_path / "file"
    file.touch()
    env = {"PATH": "", "HOME": str(file), "XDG_CACHE_HOME": str(file)}
    assert str(file) in only_line(serve(tmp_path / "data", env=env))


def test_a_redis_that_does_not_answer_is_named(tmp_path, closed_port):
    line = only_line(serve(tmp_path, "--redis-url", f"redis://127.0.0.1:{closed_port}"))
    assert "Can't reach Redis" in line
    assert str(closed_port) in line


def test_a_queue_that_does_not_answer_is_named(tmp_path, closed_port):
    line = only_line(serve(tmp_path, "--queue-url", f"redis://127.0.0.1:{closed_port}"))
    assert "--queue-url" in line


def test_a_mistyped_folder_is_not_verified_as_empty(tmp_path):
    line = only_line(velodrome("verify", "--data-dir", tmp_path / "typo"))
    assert "There is no Velodrome data" in line
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("url", ["games.example.org", "http://[", "https://example.org/?a=b"])
def test_a_public_url_is_a_scheme_and_a_host(tmp_path, url):
    ended = serve(tmp_path, "--public-url", url)
    assert ended.returncode == 2
    assert "give a scheme and a host" in ended.stderr
