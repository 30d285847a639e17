"""A progress bar that appears only when a job turns out to be long, and only to a person."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from time import monotonic

PATIENCE = 1.0  # seconds

inside_a_job = ContextVar("inside_a_job", default=False)
listener = ContextVar[Callable[[str, float], None] | None]("listener", default=None)  # told in place of a bar
watchdog = ContextVar[Callable[[], None]]("watchdog", default=lambda: None)  # called at each report; it may raise


def start_bar(label: str, stack: ExitStack) -> Callable[[float], None]:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn

    console = Console(stderr=True, force_jupyter=False, force_terminal=True)  # or a notebook would need ipywidgets
    columns = (SpinnerColumn(), *Progress.get_default_columns())  # it turns even while one long step reports nothing
    bar = stack.enter_context(Progress(*columns, console=console, transient=True, redirect_stdout=False))
    task = bar.add_task(label, total=1)
    return lambda done: bar.update(task, completed=done)


@contextmanager
def progress(label: str, patience: float = PATIENCE) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. A job within a job shows no bar of its own."""
    listening = listener.get()
    check = watchdog.get()
    is_watched = listening or sys.stderr.isatty() or "ipykernel" in sys.modules
    if inside_a_job.get() or not is_watched:
        yield lambda done: check()
        return
    due = monotonic() + patience
    move_bar: Callable[[float], None] | None = None

    def report(done: float) -> None:
        nonlocal move_bar
        check()
        if listening:
            listening(label, done)
        elif monotonic() >= due:
            move_bar = move_bar or start_bar(label, stack)
            move_bar(done)

    with ExitStack() as stack:
        stack.callback(inside_a_job.reset, inside_a_job.set(True))
        yield report
