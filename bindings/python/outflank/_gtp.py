"""A Python agent as an engine for GUIs and match runners."""

import contextlib
import io
import sys
from collections.abc import Iterator
from typing import TextIO

from . import _native
from ._agent import Agent, BatchAgent, ask, check_callable

_MAX_LINE = 1 << 20


def serve(
    agent: Agent | BatchAgent,
    *,
    name: str = "Python agent",
    batch: bool = False,
    input: TextIO | None = None,
    output: TextIO | None = None,
) -> None:
    """Speaks GTP for an agent on stdin and stdout, until `quit` or the end of input.

    The agent is one that `rate` takes. What it prints goes to stderr, so that it cannot pass for a
    reply. If it fails, the client gets an error reply and AgentError is raised.
    """
    check_callable(agent)
    if input is None and isinstance(sys.stdin, io.TextIOWrapper):
        # A byte that is not UTF-8 spoils one command, and not the game. A stream that was already
        # read from cannot be changed.
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    output = output or sys.stdout
    session = _native.GtpSession(lambda it: ask(agent, [it], batch)[0], " ".join(name.split()))
    with contextlib.redirect_stdout(sys.stderr):
        for line, is_too_long in _requests(input or sys.stdin):
            reply, failure = session.answer(line, is_too_long)
            if reply is not None:
                print(reply, file=output, flush=True)
            if failure is not None:
                raise failure
            if session.has_quit():
                return


def _requests(input: TextIO) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it was over the limit and is cut short."""
    while line := input.readline(_MAX_LINE):
        rest, is_too_long = line, False
        while len(rest) == _MAX_LINE and not rest.endswith("\n"):
            rest, is_too_long = input.readline(_MAX_LINE), True
        yield line.removeprefix("\ufeff"), is_too_long
