"""These tests run against the installed package, and the command that came with it."""

import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def interrupts():
    """A shell starts a background job with SIGINT ignored, and Python leaves it so."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture
def program():
    return Path(sys.executable).with_name("moore-nim")


@pytest.fixture
def command(program):
    def run(line):
        return subprocess.run([program, *shlex.split(line)], capture_output=True, text=True)

    return run


@pytest.fixture
def same(command):
    """Asserts that a result has the rows and the verdict of a command line."""

    def check(result, line):
        printed = command(f"{line} --format json")
        rows = [json.loads(row) for row in printed.stdout.splitlines()]
        assert rows, printed.stderr
        # As text, so that True does not pass for 1.
        assert json.dumps(uncited(result)) == json.dumps(uncited(rows))
        assert result.holds is {0: True, 1: False, 3: None}[printed.returncode]

    return check


def uncited(rows):
    return [{key: value for key, value in row.items() if key != "command"} for row in rows]
