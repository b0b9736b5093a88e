"""Runs WarpLens's programs, and times the peers."""

import json
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SCAN_SHAPE = (719, 900, 701)
# The offsets no longer than 5.
BALL = [[[x * x + y * y + z * z <= 25 for x in range(-5, 6)] for y in range(-5, 6)] for z in range(-5, 6)]
# Rows, columns and k.
BLOBS = {"kmeans-narrow": (10**8, 2, 16), "kmeans-table": (10**7, 32, 64), "kmeans-wide": (10**6, 128, 1024)}


@dataclass(frozen=True)
class Programs:
    folder: Path

    def ask(self, program: str, *arguments: object) -> Any:
        """The JSON that it prints, as a benchmark does even when it fails for a wrong answer."""
        command = [str(self.folder / program), *map(str, arguments)]
        finished = subprocess.run(command, check=False, stdout=subprocess.PIPE)
        if not finished.stdout:
            finished.check_returncode()
        return json.loads(finished.stdout)

    def workloads(self, program: str, *arguments: object) -> dict[str, Any]:
        """The time of a wrong answer is NaN."""
        report = self.ask(program, "--json", *arguments)
        print(program, {key: report[key] for key in report if key != "workloads"}, file=sys.stderr)
        return {
            workload["name"]: workload | ({"ms": math.nan} if workload.get("answer") == "wrong" else {})
            for workload in report["workloads"]
        }


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def median_milliseconds(work: Callable[[], object], runs: int = 3) -> float:
    work()
    return statistics.median(milliseconds(work) for _ in range(runs))


def porous_scan(arrays: Any, shape: tuple[int, int, int]) -> Any:
    """WarpLens's porous sample, made with NumPy or CuPy."""
    z, y, x = arrays.meshgrid(*(arrays.arange(n, dtype="float32") for n in shape), indexing="ij", sparse=True)
    scan = 0.45 + 0.1 * arrays.random.default_rng(1).random(shape, dtype="float32")
    for sine, cosine in ((0.11 * x, 0.07 * y), (0.09 * y, 0.13 * z), (0.05 * z, 0.08 * x)):
        scan += 0.15 * arrays.sin(sine) * arrays.cos(cosine)
    return scan
