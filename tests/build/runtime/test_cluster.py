"""The same stages on a real Dask scheduler and two worker processes, on loopback."""

import os
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

import xgrasp
from xgrasp.build.runtime.workers import Workers
from xgrasp.errors import BuildError

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@pytest.fixture
def cluster():
    """A client of a new scheduler, and the processes of its two workers."""
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=0, processes=True, **options) as scheduler,
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            yield client, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def arrays(model):
    return {
        (path.relative_to(model).parts[1].split("-")[0], *path.relative_to(model).parts[2:]): (
            np.load(path).tobytes()
        )
        for path in model.rglob("*.npy")
    }


@pytest.fixture
def linked(sample_model, tmp_path):
    sample_model.export_bitext(tmp_path / "bitext.tsv")
    sample_model.export_links(tmp_path / "links")
    return {"inputs": tmp_path / "bitext.tsv", "links": tmp_path / "links", "pretokenized": True}


def test_a_cluster_builds_the_local_model(cluster, linked, tmp_path, write):
    client, _ = cluster
    address = client.scheduler.address
    text = write("a.txt", "They play a key role. We drink strong tea.")
    for name, scheduler in (("local", None), ("remote", address)):
        xgrasp.align(output=tmp_path / name, scheduler=scheduler, **linked)
        xgrasp.index_corpus(text, tmp_path / name, scheduler=scheduler, vectors=False)
    assert arrays(tmp_path / "remote") == arrays(tmp_path / "local")
    assert min(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0

    aligned = xgrasp.align(linked["inputs"], tmp_path / "eflomal", scheduler=address).model
    assert aligned.translate_query("扮演角色").translations[0].text == "play a role"


def test_a_worker_killed_at_its_task_changes_nothing(cluster, linked, tmp_path):
    client, workers = cluster
    pids = client.run(os.getpid)

    def kill_a_busy_worker():
        while not (busy := [address for address, tasks in client.processing().items() if tasks]):
            pass
        next(worker for worker in workers if worker.pid == pids[busy[0]]).kill()

    class KillDuringTables(xgrasp.Progress):
        def start(self, stage):
            if stage == "tables":
                threading.Thread(target=kill_a_busy_worker, daemon=True).start()

    address = client.scheduler.address
    xgrasp.align(
        output=tmp_path / "remote", scheduler=address, progress=KillDuringTables(), **linked
    )
    xgrasp.align(output=tmp_path / "local", **linked)
    assert sorted(worker.poll() is None for worker in workers) == [False, True]
    assert arrays(tmp_path / "remote") == arrays(tmp_path / "local")


def test_a_scheduler_without_workers_is_reported(linked, tmp_path):
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=0, processes=True, **options) as empty,
        pytest.raises(BuildError, match="has no workers"),
    ):
        xgrasp.align(output=tmp_path / "model", scheduler=empty.scheduler_address, **linked)


def test_a_task_that_keeps_killing_workers_is_blamed_on_memory(cluster):
    client, _ = cluster
    client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    with (
        closing(Workers(1, client.scheduler.address)) as workers,
        pytest.raises(BuildError, match="lack of memory"),
    ):
        list(workers.map(os._exit, [(1,)]))
