"""The commands that play against a field. They may read a scenario's or a table's file, and use a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from inspect import signature
from typing import Annotated, Any

from typer import Option

from ..research.field.asking import Caller, caller
from ..support.errors import BadInput
from .options import RULES, keyword

PATIENCE = 10  # seconds, for a scheduler to answer
Scheduler = Annotated[
    str | None,
    Option(
        help="Play the battles on a Dask cluster, whose scheduler has this address, such as tcp://192.168.1.5:8786.",
        metavar="ADDRESS",
        rich_help_panel=RULES,
    ),
]


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("A scheduler needs Dask: pip install 'dask[distributed]'.") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot reach a Dask scheduler at '{address}': {error}") from None
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            raise BadInput(f"The scheduler at '{address}' has no workers. Start some with `dask worker {address}`.")
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]


def with_scheduler(command: Callable[..., None]) -> Callable[..., None]:
    def run(scheduler: str | None, **given: Any) -> None:
        with executor_at(scheduler) as executor:
            token = caller.set(Caller(reads_files=True, executor=executor))
            try:
                command(**given)
            finally:
                caller.reset(token)

    arguments = [*signature(command).parameters.values(), keyword("scheduler", Scheduler, None)]
    run.__signature__ = signature(command).replace(parameters=arguments)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in arguments}
    run.__doc__ = command.__doc__
    return run
