"""Passing Ctrl-C on to calls in other threads, since Python raises it only in the main one."""

import sys
import threading


def check_main_thread() -> None:
    """Raises KeyboardInterrupt in any other thread while the main one is being ended by it.

    That is while it handles the exception, as an executor does when it waits for its workers at the
    end of a `with` block, and while Python waits for them after the traceback. A signal handler of
    the package's own would not do: notebooks replace it, and asyncio relies on finding Python's.
    """
    main = threading.main_thread()
    if threading.current_thread() is main:
        return
    handled: object = sys._current_exceptions().get(main.ident or 0)
    # Before Python 3.12, it is the exception's type, value and traceback.
    handled = handled[1] if isinstance(handled, tuple) else handled
    # An interactive session keeps its last exception, and goes on.
    uncaught = None if hasattr(sys, "ps1") else getattr(sys, "last_value", None)
    if isinstance(handled, KeyboardInterrupt) or isinstance(uncaught, KeyboardInterrupt):
        raise KeyboardInterrupt
