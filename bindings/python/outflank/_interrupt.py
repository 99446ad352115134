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
    if _follows_ctrl_c(handled) or _follows_ctrl_c(uncaught):
        raise KeyboardInterrupt


def _follows_ctrl_c(error: object) -> bool:
    """Whether it is Ctrl-C, or was raised while Ctrl-C was handled, as `sys.exit` often is."""
    while isinstance(error, BaseException) and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return isinstance(error, KeyboardInterrupt)
