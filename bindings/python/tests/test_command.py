import http.client
import json
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import outflank

COMMAND = Path(sysconfig.get_path("scripts"), "outflank")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True)


def test_the_command_keeps_its_output_and_exit_status():
    assert run("--version").stdout.split() == ["outflank", outflank.__version__]
    found = run("search", "f5", "-l", "2", "--json")
    assert (found.returncode, json.loads(found.stdout)["depth"]) == (0, 2)
    assert (run("search", "a1").returncode, run("no-such-command").returncode) == (1, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="one process cannot be sent Ctrl-C there")
def test_the_board_is_served_until_ctrl_c(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    # A background job's children would otherwise ignore Ctrl-C.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    command = [COMMAND, "ui", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        signal.signal(signal.SIGINT, previous)
        try:
            address = urlsplit(server.stdout.readline().strip())
            connection = http.client.HTTPConnection(address.netloc)
            connection.request("GET", f"{address.path}?{address.query}")
            assert b"<title>Outflank" in connection.getresponse().read()
            connection.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(300) in (-signal.SIGINT, 130)
        finally:
            server.kill()
