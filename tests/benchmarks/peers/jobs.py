"""Whole jobs on awkward files in the page cache, from the program's start to its end, beside PyArrow.

PyArrow is loaded before its clock starts, and WarpLens is not.
"""

import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import tifffile
from pyarrow import compute, csv, parquet

from running import Programs, milliseconds
from table import Peer, Row, faster, multiple

ROWS = 50_000_000
SIDE = 1000
RUNS = 3


def deliveries(rows: int) -> pa.Table:
    """A courier's year: times, gaps, far outliers, places recorded as 0, a category, and two text ids."""
    random = np.random.default_rng(1)

    def ids(prefix: str, distinct: int) -> pa.Array:
        digits = pa.array(np.arange(distinct)).cast(pa.string())
        return compute.binary_join_element_wise(prefix, digits, "-").take(
            random.integers(distinct, size=rows)
        )

    length = np.where(random.random(rows) < 1e-6, 99_999, random.gamma(1.5, 3, rows)).round(2)
    has_place = random.random(rows) > 0.02
    return pa.table(
        {
            "sent": pa.array(1_735_689_600 + random.poisson(0.63, rows).cumsum(), pa.timestamp("s")),
            "parcels": pa.array(random.geometric(0.4, rows), mask=random.random(rows) < 0.04),
            "km": length,
            "price": (4.9 + 0.8 * length.clip(max=100) + random.gamma(2, 1, rows)).round(2),
            "east": random.normal(13.4, 0.08, rows) * has_place,
            "north": random.normal(52.5, 0.05, rows) * has_place,
            "service": pa.array(["bike", "van", "express", "night"]).take(random.integers(4, size=rows)),
            "customer": ids("cust", rows // 10),
            "courier": ids("staff", rows // 1000),
        }
    )


def write_foam(path: Path, side: int) -> None:
    """The porous sample as a scanner would give it: twelve bits, a page a slice."""
    random = np.random.default_rng(1)
    x = np.arange(side, dtype="float32")
    y = x[:, None]
    flat = np.sin(0.11 * x) * np.cos(0.07 * y)

    def page(z: int) -> object:
        waves = flat + np.sin(0.09 * y) * np.cos(0.13 * z) + np.sin(0.05 * z) * np.cos(0.08 * x)
        return (1843 + 614 * waves).astype("uint16") + random.integers(410, size=flat.shape, dtype="uint16")

    tifffile.imwrite(path, map(page, range(side)), shape=(side,) * 3, dtype="uint16", bigtiff=True)


@dataclass(frozen=True)
class Desk:
    programs: Programs
    folder: Path

    def seconds(self, command: str) -> float:
        """The file `out` of the run before is deleted first, since freeing its pages takes a while."""
        words = [str(self.programs.folder / "warplens-cli"), *command.split()]
        for earlier in self.folder.glob("out.*"):
            earlier.unlink()
        return (
            milliseconds(
                lambda: subprocess.run(words, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
            )
            / 1000
        )

    def job(self, name: str, command: str) -> Row:
        return Row(name, statistics.median(self.seconds(command) for _ in range(RUNS)), "s")

    def beside(
        self, name: str, command: str, work: Callable[[], object], factors: tuple[float, float]
    ) -> Row:
        """The factors say how many times faster than PyArrow the must and the goal are."""
        row = self.job(name, command)
        peer = row.peer = Peer("PyArrow", milliseconds(work) / 1000)
        row.must, row.goal = (faster(by, peer) if by > 1 else multiple(1 / by, peer) for by in factors)
        return row


def table_jobs(desk: Desk) -> Iterator[Row]:
    binary, text = desk.folder / "year.parquet", desk.folder / "year.csv"
    table = deliveries(ROWS)
    parquet.write_table(table, binary)
    csv.write_csv(table, text)
    del table

    def read(*columns: str) -> pa.Table:
        return parquet.read_table(binary, columns=list(columns) or None)

    starts = [desk.programs.workloads("warplens-window-bench", "--open", binary) for _ in range(RUNS)]
    yield Row(
        "job-first-plots", statistics.median(run["first-plots"]["ms"] for run in starts) / 1000, "s"
    ).aim_at(2, 1)
    yield desk.beside("job-open-parquet", "info year.parquet", read, (1 / 1.5, 1))
    yield desk.beside("job-open-csv", "info year.csv", lambda: csv.read_csv(text), (1 / 2, 1 / 1.2))
    yield desk.beside(
        "job-histogram",
        "histogram year.parquet --column price --bins 256",
        lambda: np.histogram(read("price")[0].to_numpy(), 256),
        (1 / 1.3, 1),
    )
    yield desk.beside(
        "job-dedup",
        "dedup year.parquet --columns customer,courier",
        lambda: read("customer", "courier").group_by(["customer", "courier"]).aggregate([]),
        (4, 8),
    )
    yield desk.beside(
        "job-to-parquet",
        "info year.parquet --output out.parquet",
        lambda: parquet.write_table(read(), desk.folder / "out.peer"),
        (2.5, 5),
    )
    yield desk.beside(
        "job-to-csv",
        "info year.parquet --output out.csv",
        lambda: csv.write_csv(read(), desk.folder / "out.peer"),
        (3, 7),
    )
    yield desk.job(
        "job-kmeans",
        "kmeans year.parquet -k 8 --standardize --columns km,price,east,north --output out.parquet",
    )
    for path in (binary, text):
        loaded = desk.programs.ask("warplens-load-bench", path)
        yield Row(
            f"job-{path.suffix[1:]}-memory", loaded["peak_bytes"] / loaded["bytes"], "× the data"
        ).aim_at(1.5, 1.2)


def scan_jobs(desk: Desk) -> Iterator[Row]:
    write_foam(desk.folder / "foam.tif", SIDE)
    yield desk.job("job-open-tiff", "info foam.tif")
    segment = "hysteresis foam.tif --low 2250 --high 3070 --output out."
    plain = desk.job("job-to-nrrd", segment + "nrrd")
    yield plain
    for name, extension in (("job-to-nifti", "nii.gz"), ("job-to-tiff", "tif")):
        row = desk.job(name, segment + extension)
        row.must, row.goal = (multiple(factor, Peer("NRRD", plain.value)) for factor in (1.5, 1.2))
        yield row


def compare(programs: Programs) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(programs, Path(folder))
        yield desk.job("job-start", "generate normal --rows 10 --output out.csv")
        yield from table_jobs(desk)
        yield from scan_jobs(desk)
