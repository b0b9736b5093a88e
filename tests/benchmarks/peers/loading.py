"""Reading files of about 1 GB from the page cache, beside PyArrow."""

import multiprocessing
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from running import Programs, milliseconds
from table import Peer, Row, multiple

RUNS = 5


def measurements(rows: int) -> pa.Table:
    """An id, a count, a category and four reals."""
    random = np.random.default_rng(1)
    sites = pa.array([f"site {number}" for number in range(100)])
    return pa.table(
        {
            "id": np.arange(rows),
            "count": random.integers(1000, size=rows),
            "site": sites.take(random.integers(len(sites), size=rows)),
            **{name: random.normal(100, 30, rows).round(6) for name in "wxyz"},
        }
    )


def read_once(read: Callable[[Path], object], path: Path) -> float:
    kept = []  # Freeing it is not part of the time.
    return milliseconds(lambda: kept.append(read(path)))


def read_in_new_process(read: Callable[[Path], object], path: Path) -> float:
    """As WarpLens does. A second read in one process would find its memory ready."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(read_once, (read, path))


def compare_on(programs: Programs, path: Path, read: Callable[[Path], object]) -> Iterator[Row]:
    name = f"load-{path.suffix[1:]}"
    runs = [programs.ask("warplens-load-bench", path) for _ in range(RUNS)]
    time = statistics.median(run["ms"] for run in runs)
    peer = Peer("PyArrow", statistics.median(read_in_new_process(read, path) for _ in range(RUNS)))
    yield Row(name, time, peer=peer, must=multiple(1.3, peer), goal=multiple(1.05, peer))
    peak = max(run["peak_bytes"] / run["bytes"] for run in runs)
    yield Row(f"{name}-memory", peak, "× the data").aim_at(1.5, 1.2)


def compare(programs: Programs) -> list[Row]:
    table = measurements(25_000_000)
    with tempfile.TemporaryDirectory() as folder:
        text, binary = Path(folder, "table.csv"), Path(folder, "table.parquet")
        csv.write_csv(table.slice(0, 15_500_000), text)
        parquet.write_table(table, binary)
        return [*compare_on(programs, text, csv.read_csv), *compare_on(programs, binary, parquet.read_table)]
