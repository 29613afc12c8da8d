"""Workers under heavy, endless and failing jobs."""

import asyncio
from contextlib import closing
from functools import partial

import pytest
from web.pool_jobs import count_pairs, die, fail, touch, wait_for

from xgrasp.web.errors import UnavailableError
from xgrasp.web.serving import pool as pool_module
from xgrasp.web.serving.pool import WorkerPool
from xgrasp.web.serving.worker import ModelSource


def started(model, size, time_limit=120):
    pool = WorkerPool(ModelSource(model.path), count_pairs, size, time_limit)
    pool.start()
    return closing(pool)


def test_a_heavy_job_holds_up_no_other_and_the_queue_is_bounded(
    sample_model, tmp_path, monkeypatch
):
    async def jobs(pool):
        heavy = asyncio.create_task(pool.run(partial(wait_for, tmp_path / "go")))
        light = await asyncio.gather(*(pool.run(count_pairs) for _ in range(20)))
        assert light == [sample_model.info().pairs] * 20
        monkeypatch.setattr(pool_module, "MOST_WAITING", 1)
        with pytest.raises(UnavailableError, match="too many"):
            await pool.run(count_pairs)
        (tmp_path / "go").touch()
        assert await heavy == "finished"

    with started(sample_model, 2) as pool:
        asyncio.run(jobs(pool))


def test_abandoned_jobs_are_not_run_or_are_stopped(sample_model, tmp_path, monkeypatch):
    async def jobs(pool):
        endless = asyncio.create_task(pool.run(partial(wait_for, tmp_path / "never")))
        queued = asyncio.create_task(pool.run(partial(touch, tmp_path / "ran")))
        await asyncio.sleep(0.2)
        endless.cancel()
        queued.cancel()
        return await asyncio.wait_for(pool.run(count_pairs), 100)

    monkeypatch.setattr(pool_module, "_GRACE_SECONDS", 0.3)
    with started(sample_model, 1, time_limit=1000) as pool:
        assert asyncio.run(jobs(pool)) == sample_model.info().pairs
    assert not (tmp_path / "ran").exists()


def test_the_pool_outlives_endless_dying_and_failing_jobs(sample_model, tmp_path):
    with started(sample_model, 1, time_limit=2) as pool:
        for job, error, words in [
            (partial(wait_for, tmp_path / "never"), UnavailableError, "stopped after 2 s"),
            (die, UnavailableError, "was killed"),
            (fail, RuntimeError, "KeyError: 'a bug'"),
        ]:
            with pytest.raises(error, match=words):
                asyncio.run(pool.run(job))
            assert asyncio.run(pool.run(count_pairs)) == sample_model.info().pairs
