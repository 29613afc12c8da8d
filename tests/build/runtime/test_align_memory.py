import time
from contextlib import closing

import numpy as np
import pytest
from peak_memory import peak_of

import xgrasp
from xgrasp.budget import costs
from xgrasp.budget.bound import MemoryBound
from xgrasp.build.runtime.stages import Build
from xgrasp.build.runtime.workers import Workers
from xgrasp.build.tables.runner import TableRunner
from xgrasp.errors import BuildError

PAIRS = ("红 花\tred flower", "红 茶\tred tea")


class Record(xgrasp.Progress):
    def __init__(self):
        self.notices, self.started = [], []

    def notice(self, message):
        self.notices.append(message)

    def start(self, stage):
        self.started.append(stage)


@pytest.fixture
def two_jobs(tmp_path):
    with closing(Workers(2)) as workers:
        yield Build(tmp_path, workers, MemoryBound(2000, program=100), Record())


@pytest.mark.parametrize(("memory", "jobs"), [("512M", 1), ("1.5GB", 1), ("2g", 2), ("4G", 6)])
def test_there_are_no_more_jobs_than_fit_in_memory(memory, jobs):
    assert MemoryBound.of(memory).most_jobs == jobs


@pytest.mark.slow
def test_a_large_text_is_aligned_within_the_least_memory(tmp_path, write):
    xgrasp.align(write("compile.tsv", *PAIRS), tmp_path / "small")
    rows = np.random.default_rng(0).zipf(1.3, (80_000, 14)) % 15_000
    lines = [
        "".join(chr(0x4E00 + word) for word in row) + "\t" + " ".join(f"w{word}" for word in row)
        for row in rows.tolist()
    ]
    command = "align", write("text.tsv", *lines), "-o", tmp_path / "model", "--memory", "512M"
    assert peak_of(*command) <= 512 << 20
    assert xgrasp.open(tmp_path / "model").info().pairs == len(lines)


def test_too_little_memory_is_refused_before_the_links(tmp_path, write, monkeypatch):
    monkeypatch.setattr(costs, "TABLE_TOKENS", costs.Cost(40 << 20))
    text, refused, resumed = write("text.tsv", *PAIRS), Record(), Record()
    with pytest.raises(BuildError, match="needs --memory 1G or more"):
        xgrasp.align(text, tmp_path / "model", memory="512M", progress=refused)
    assert refused.started == ["tokens"]
    assert xgrasp.align(text, tmp_path / "model", memory="1G", progress=resumed).model.info().pairs
    assert resumed.started[0] == "links"


def test_a_refusal_in_the_first_stage_names_what_the_last_needs(tmp_path, write, monkeypatch):
    monkeypatch.setattr(costs, "BITEXT_PAIRS", costs.Cost(100 << 20))
    monkeypatch.setattr(costs, "TABLE_TOKENS", costs.Cost(100 << 20))
    with pytest.raises(BuildError, match="needs --memory 2G or more"):
        xgrasp.align(write("text.tsv", *PAIRS), tmp_path / "model", memory="512M")


def test_a_text_that_leaves_no_room_for_work_is_refused(two_jobs):
    with pytest.raises(BuildError, match="needs --memory"):
        TableRunner(two_jobs, text_bytes=1800)


def test_the_default_memory_yields_with_a_notice(tmp_path, write, monkeypatch):
    monkeypatch.setattr(costs, "TABLE_TOKENS", costs.Cost(400 << 20))
    record = Record()
    model = xgrasp.align(write("text.tsv", *PAIRS), tmp_path / "model", progress=record).model
    assert model.info().pairs == 2
    assert sum("up to 6G will be used" in notice for notice in record.notices) == 1


@pytest.mark.parametrize(("needed", "jobs"), [(1700, 2), (1701, 1)])
def test_a_stage_that_needs_more_room_runs_fewer_jobs(two_jobs, needed, jobs):
    def run(folder):
        two_jobs.require(needed)
        return {"jobs": two_jobs.jobs}

    assert two_jobs.stage("any", [], run).facts == {"jobs": jobs}
    assert two_jobs.jobs == 2


def test_a_large_table_task_runs_alone(two_jobs):
    running = set()

    def company_of(number):
        running.add(number)
        time.sleep(0.02)
        company = running - {number}
        running.remove(number)
        return company

    with closing(TableRunner(two_jobs, text_bytes=900)) as runner:
        sizes = [runner.share + (number == 3) for number in range(8)]
        companies = list(runner.map(company_of, [(number,) for number in range(8)], sizes))
        assert companies[3] == set()
        assert not any(3 in company for company in companies)
        with pytest.raises(BuildError, match="needs --memory"):
            list(runner.map(company_of, [(0,)], [1001]))
