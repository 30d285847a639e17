"""The workers: limits, cancelling, and that long jobs stall nobody."""

import asyncio
import os
import sys
from contextlib import aclosing
from functools import partial
from types import SimpleNamespace

import pytest
from web_tasks import (
    doomed_once_there_is,
    endless,
    fatal,
    greedy,
    hoarding,
    middling,
    mistaken,
    quick,
    reserving,
    watchful,
)

from mesbg_stats.web.server import pool, workers
from mesbg_stats.web.server.settings import Settings
from mesbg_stats.web.server.worker import Failure, Progress


async def never():
    return False


def with_workers(trial, compiler=None, **settings):
    async def run():
        site = workers.Workers(Settings(**{"long_jobs": 1} | settings))
        site.start()
        if compiler:
            site.compile(compiler)
        try:
            await asyncio.wait_for(trial(lambda task: site.run(task, long=False, gone=never)), 180)
        finally:
            site.stop()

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
@pytest.mark.slow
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


@pytest.mark.slow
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
            assert await last(run(fatal)) == pool.DIED
        assert "limit of 0.5 seconds" in (await last(run(endless))).message
        if sys.platform == "linux":
            assert "limit of 3,000 MB" in (await last(run(greedy))).message
        assert isinstance(await last(run(quick)), int)

    with_workers(trial, seconds=0.5)


def test_a_quick_job_goes_ahead_of_a_crowd_of_long_ones_on_either_side_of_it(monkeypatch):
    monkeypatch.setattr(workers, "QUICK", 0.2)
    begun = []

    async def follow(messages):
        await anext(messages)
        begun.append(messages)
        await last(messages)

    async def trial(run):
        before = [asyncio.create_task(follow(run(endless))) for _ in range(8)]
        asked = asyncio.create_task(last(run(quick)))
        after = [asyncio.create_task(follow(run(endless))) for _ in range(8)]
        await asked
        assert len(begun) < 8
        for each in before + after:
            each.cancel()

    with_workers(trial)


def test_a_line_of_one_kind_is_served_newest_first_but_after_a_job_whose_turn_has_come():
    waiting = pool.Pool(Settings(), 1)
    waiting.line = [pool.Claim("fight", has_turn=False) for _ in range(3)]
    assert waiting.first_in_line() is waiting.line[2]
    waiting.line[0].has_turn = True
    assert waiting.first_in_line() is waiting.line[0]


def test_off_linux_no_worker_is_forked(monkeypatch):
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="darwin"))
    assert pool.process_context().get_start_method() == "spawn"


def test_a_worker_that_holds_much_memory_is_retired():
    async def trial(run):
        process = await last(run(quick))
        assert await last(run(quick)) == process
        assert await last(run(hoarding)) == process
        assert await last(run(quick)) != process

    with_workers(trial, megabytes=1500)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_compiling_has_no_limit_on_memory(tmp_path):
    async def trial(run):
        await last(run(watchful))
        assert (tmp_path / "done").exists()

    with_workers(trial, partial(reserving, tmp_path / "done"), long_jobs=2, megabytes=1500)


class Unstartable:
    """Settings that end any process which unpickles them."""

    long_jobs = 1
    waiting = 10
    seconds = 10
    starts = 0

    def __reduce__(self):
        self.starts += 1
        return os._exit, (1,)


def test_workers_that_cannot_start_are_reported_and_tried_again_only_for_a_later_job(monkeypatch, capsys):
    async def trial():
        settings = Unstartable()
        site = workers.Workers(settings)
        site.start()
        try:
            for _ in range(3):
                assert await last(site.run(quick, long=False, gone=never)) == workers.NO_WORKERS
            assert settings.starts == site.pool.size
            assert capsys.readouterr().err.count("could not start") == 1

            site.pool.settings = Settings()
            monkeypatch.setattr(pool, "REST", 0)
            assert isinstance(await last(site.run(quick, long=False, gone=never)), int)
        finally:
            site.stop()

    asyncio.run(asyncio.wait_for(trial(), 180))


def test_a_worker_that_has_just_started_does_not_go_ahead_of_one_that_has_worked():
    async def trial():
        waiting = pool.Pool(Settings(), 2)
        waiting.give_back("warm")

        async def ready_worker():
            return "fresh"

        waiting.ready_worker = ready_worker
        await waiting.start_in_place_of(None)
        waiting.vacancies = 0
        assert await waiting.borrow(pool.Claim("fight", has_turn=False)) == "warm"
        assert await waiting.borrow(pool.Claim("fight", has_turn=False)) == "fresh"

    asyncio.run(trial())
