"""The workers: limits, cancelling, and that long jobs stall nobody."""

import asyncio
import os
import sys
from contextlib import aclosing
from functools import partial

import pytest
from web_tasks import doomed_once_there_is, endless, fatal, greedy, middling, mistaken, quick, watchful

from mesbg_stats.web.server import workers
from mesbg_stats.web.server.settings import Settings
from mesbg_stats.web.server.worker import Failure, Progress


async def never():
    return False


def with_workers(trial, compiler=None, **settings):
    async def run():
        pool = workers.Workers(Settings(**{"long_jobs": 1} | settings))
        pool.start()
        if compiler:
            pool.compile(compiler)
        try:
            await asyncio.wait_for(trial(lambda task: pool.run(task, long=False, gone=never)), 180)
        finally:
            pool.stop()

    asyncio.run(run())


async def last(messages):
    return [message async for message in messages][-1]


async def ends(process):
    while True:
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return
        await asyncio.sleep(0.05)


@pytest.mark.skipif(os.name != "posix", reason="looks for a process with a signal")
def test_long_jobs_wait_their_turn_stall_nobody_and_stop_when_abandoned(monkeypatch):
    monkeypatch.setattr(workers, "QUICK", 0.2)
    monkeypatch.setattr(workers, "LEEWAY", 1.5)

    async def until(messages, label):
        async for message in messages:
            if isinstance(message, Progress) and message.label.startswith(label):
                return

    async def trial(run):
        async with aclosing(run(endless)) as first:
            process = await anext(first)
            await until(first, "Pondering")
            await asyncio.sleep(0.5)
            others = [run(endless) for _ in range(3)]  # with the first, more than there are workers
            await asyncio.gather(*(until(each, "Waiting") for each in others))
            assert await last(run(quick)) != process
            assert await last(run(middling)) == "done"
            for each in others[1:]:
                await each.aclose()
        await ends(process)
        await until(others[0], "Pondering")
        await others[0].aclose()

    with_workers(trial)


def test_compiling_has_no_limit_on_time_and_its_end_is_seen_even_if_it_fails(tmp_path):
    async def trial(run):
        for _ in range(2):
            assert "limit of 0.5 seconds" in (await last(run(watchful))).message
        (tmp_path / "now").touch()
        while await last(run(watchful)) is not False:
            pass

    with_workers(trial, partial(doomed_once_there_is, tmp_path / "now"), long_jobs=2, seconds=0.5)


def test_each_failure_has_its_message_and_the_workers_are_replaced():
    async def trial(run):
        assert await last(run(mistaken)) == Failure(400, "Too wide.", "width")
        for _ in range(4):  # more than there are workers
            assert await last(run(fatal)) == workers.DIED
        assert "limit of 0.5 seconds" in (await last(run(endless))).message
        if sys.platform == "linux":
            assert "limit of 3,000 MB" in (await last(run(greedy))).message
        assert isinstance(await last(run(quick)), int)

    with_workers(trial, seconds=0.5)
