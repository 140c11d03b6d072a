"""Ties a process that the server starts to the server's life."""

import os
import signal
import threading
import time


def follow(parent: int) -> None:
    """Make this process end when its parent does, and not before."""

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us
    if os.getppid() == parent:  # not so behind the launcher of a Windows virtual environment
        threading.Thread(target=leave_with_parent, daemon=True).start()
