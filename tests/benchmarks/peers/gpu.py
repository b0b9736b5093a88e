"""The analyses on the GPU, beside CUB, Thrust, PyTorch and CuPy."""

import math
from collections.abc import Callable

import cupy
import torch
from cupyx.scipy import ndimage

from running import BALL, BLOBS, SCAN_SHAPE, Programs, median_milliseconds, milliseconds, porous_scan
from table import Peer, Row, faster, multiple


def timed(name: str, work: Callable[[], object]) -> Peer:
    return Peer(name, median_milliseconds(lambda: (work(), torch.cuda.synchronize()), runs=7))


def density() -> Peer:
    points = torch.randn(2, 10**9, device="cuda")

    def count() -> object:
        column, line = points.add(4).mul_(128).int().clamp_(0, 1023)
        return line.mul_(1024).add_(column).bincount(minlength=1024**2)

    return timed("PyTorch", count)


def kmeans_step(rows: int, columns: int, k: int) -> Peer:
    data = torch.randn(rows, columns, device="cuda")
    data += 10 * torch.rand(k, columns, device="cuda")[torch.randint(k, (rows,), device="cuda")]
    start = data[:k]

    def step() -> object:
        nearest = start.square().sum(dim=1).addmm(data, start.T, alpha=-2).argmin(dim=1)
        totals = start.new_zeros(k, columns).index_add_(0, nearest, data)
        return totals / nearest.bincount(minlength=k).unsqueeze(1)

    return timed("PyTorch", step)


def classify() -> Peer:
    scan = cupy.random.random(SCAN_SHAPE, dtype="float32")
    kernel = cupy.ElementwiseKernel("float32 x", "uint8 y", "y = x < 0.25f ? 0 : (x <= 0.75f ? 128 : 255)")
    return timed("CuPy", lambda: kernel(scan))


def hysteresis(scan: cupy.ndarray, low: float, high: float) -> Peer:
    def segment() -> object:
        objects, count = ndimage.label(scan > low)
        has_strong_voxel = cupy.zeros(count + 1, dtype=bool)
        has_strong_voxel[objects[scan > high]] = True
        return has_strong_voxel[objects]

    return timed("CuPy", segment)


def shapes() -> dict[str, Peer]:
    mask, ball = porous_scan(cupy, SCAN_SHAPE) > 0.55, cupy.asarray(BALL)
    return {
        "distance": timed("CuPy", lambda: ndimage.distance_transform_edt(mask, float64_distances=False)),
        "morph": timed("CuPy", lambda: ndimage.binary_opening(mask, ball)),
    }


def filters() -> dict[str, Peer]:
    reals = porous_scan(cupy, SCAN_SHAPE)
    counts = (reals * 200).astype("uint16")
    return {
        "volume-gaussian": timed("CuPy", lambda: ndimage.gaussian_filter(reals, 1, mode="nearest")),
        "volume-gaussian-uint16": timed(
            "CuPy", lambda: ndimage.gaussian_filter(counts, 1, output="float32", mode="nearest")
        ),
        "volume-median": timed("CuPy", lambda: ndimage.median_filter(reals, 3, mode="nearest")),
        "volume-median-uint16": timed("CuPy", lambda: ndimage.median_filter(counts, 3, mode="nearest")),
    }


def match() -> Peer:
    bits = torch.randint(2, (10**7, 256), device="cuda", dtype=torch.bool)
    return timed("PyTorch", lambda: bits.eq(bits[0]).sum(dim=1, dtype=torch.int32))


def shrink() -> Peer:
    columns = torch.rand(10, 10**7, device="cuda")

    def subtract() -> object:
        extremes = columns.aminmax(dim=0)
        return columns.sub(extremes.min.square() - extremes.max).relu_()

    return timed("PyTorch", subtract)


def group_means(rows: int, groups: int) -> Peer:
    keys = torch.randint(groups, (rows,), device="cuda", dtype=torch.int32)
    values = torch.randn(rows, device="cuda", dtype=torch.float64)
    return timed("PyTorch", lambda: keys.bincount(values) / keys.bincount())


def join() -> Peer:
    ids = torch.randint(2**62, (10**6,), device="cuda")
    keys = ids[torch.randint(10**6, (10**9,), device="cuda")]
    values = torch.randn(10**6, device="cuda")

    def look_up() -> object:
        ordered, order = ids.sort()
        return values[order][torch.searchsorted(ordered, keys, out_int32=True)]

    return timed("PyTorch", look_up)


def correlate() -> Peer:
    wide = torch.randn(64, 10**7, device="cuda")
    return timed("PyTorch", lambda: torch.corrcoef(wide.double()))


def neighbors() -> Peer:
    points = torch.randn(10**6, 32, device="cuda")

    def search() -> None:
        for part in points.split(4096):
            torch.cdist(part, points).topk(15, largest=False)
        torch.cuda.synchronize()

    return Peer("PyTorch", milliseconds(search))


def time_peers(programs: Programs) -> dict[str, Peer]:
    stock = programs.ask("warplens-stock-bench")
    noise = cupy.random.random(SCAN_SHAPE, dtype="float32")
    peers = {
        "histogram": Peer("CUB", stock["histogram"]),
        "density": density(),
        "kmeans-narrow": Peer("Thrust", stock["kmeans-narrow"]),
        **{name: kmeans_step(*BLOBS[name]) for name in ("kmeans-table", "kmeans-wide")},
        **dict.fromkeys(("dedup", "dedup-rows", "dedup-sparse"), Peer("CUB", stock["dedup"])),
        "classify": classify(),
        "hysteresis-porous": hysteresis(porous_scan(cupy, SCAN_SHAPE), 0.55, 0.75),
        "hysteresis-noise": hysteresis(noise, 0.25, 0.75),
        "hysteresis-critical": hysteresis(noise, 0.688, 0.9999),
        **shapes(),
        **filters(),
        "match": match(),
        "shrink": shrink(),
        "group-few": group_means(10**9, 168),
        "group-many": group_means(10**8, 10**7),
        "join": join(),
        "correlate": correlate(),
        "neighbors": neighbors(),
    }
    del noise
    torch.cuda.empty_cache()
    cupy.get_default_memory_pool().free_all_blocks()
    return peers


# Each has the factor that is a must, then the goal's.
FASTER_THAN_PEER = {
    "kmeans-narrow": (10, 15),
    "kmeans-table": (8, 12),
    "kmeans-wide": (4, 6),
    "dedup": (2, 4),
    "dedup-rows": (1, 2),
    "hysteresis-porous": (12, 20),
    "hysteresis-noise": (4, 12),
    "hysteresis-critical": (3, 8),
    "distance": (1, 4),
    "morph": (10, 50),
    "volume-gaussian": (2, 5),
    "volume-median": (2, 5),
    "join": (4, 10),
    "correlate": (1, 3),
    "neighbors": (8, 20),
}
NEAR_PEER = {"histogram": (1.15, 1), "dedup-sparse": (1.25, 1), "group-many": (2, 1)}
NEAR_FLOOR = {
    "histogram-4096": (2, 1.2),
    "histogram-equal": (2, 1.2),
    "quartiles": (6, 3),
    "select-lasso": (2.5, 1.3),
    "classify": (1.3, 1.1),
    "match": (2, 1.3),
    "shrink": (1.5, 1.15),
}
MILLISECONDS = {
    "split": (500, 150),
    "thickness": (3000, 500),
    "hdbscan-narrow": (5000, 1000),
    "hdbscan-wide": (20_000, 4000),
    "umap": (15_000, 4000),
}


def set_targets(row: Row, rows: dict[str, Row]) -> None:
    floor = Peer("floor", row.floor or math.nan)
    if row.peer and row.name in FASTER_THAN_PEER:
        row.must, row.goal = (faster(factor, row.peer) for factor in FASTER_THAN_PEER[row.name])
    elif row.peer and row.name in NEAR_PEER:
        row.must, row.goal = (multiple(factor, row.peer) for factor in NEAR_PEER[row.name])
    elif row.name in NEAR_FLOOR:
        row.must, row.goal = (multiple(factor, floor) for factor in NEAR_FLOOR[row.name])
    elif row.name in MILLISECONDS:
        row.aim_at(*MILLISECONDS[row.name])
    elif row.peer and row.name == "density":
        row.must, row.goal = faster(7, row.peer), multiple(2, floor)
    elif row.peer and row.name == "group-few":
        row.must, row.goal = faster(2, row.peer), multiple(1.3, floor)
    elif row.name.endswith("-start"):
        row.must = multiple(50, Peer("step", rows[row.name.removesuffix("-start")].value))


def compare(programs: Programs) -> list[Row]:
    ours = programs.workloads("warplens-bench", "--backend", "cuda")
    peers = time_peers(programs)
    rows = {
        name: Row(name, found["ms"], floor=found["floor_ms"], peer=peers.get(name))
        for name, found in ours.items()
    }
    for row in rows.values():
        set_targets(row, rows)
    working = max(found["working_bytes"] for name, found in ours.items() if name.startswith("hysteresis"))
    return [
        *rows.values(),
        Row("hysteresis-memory", working / math.prod(SCAN_SHAPE), "B a voxel").aim_at(5, 2),
    ]
