"""Importing this loads all that a first answer would wait for. On Linux, it is loaded before workers fork."""

import gc
import signal
from contextlib import suppress

from ...support.errors import BadInput


def warm_up() -> None:
    from ...battles.compiled import battle  # noqa: F401
    from ...battles.results import replay, tally  # noqa: F401
    from ...charts import kinds  # noqa: F401
    from ...questions.movement import swim
    from ..live import pieces_of

    with suppress(BadInput, OSError):  # a broken data folder is reported to whoever asks a question
        swim("shield", 3, trials=1)
        for page in ("fight", "swim"):
            list(pieces_of(page, {}, False))
    gc.freeze()


signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
warm_up()
