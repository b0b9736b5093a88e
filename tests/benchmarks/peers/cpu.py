"""The CPU back end at a tenth of each size, beside NumPy, SciPy, scikit-learn, scikit-image and pandas."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import ndimage
from skimage.filters import apply_hysteresis_threshold
from skimage.segmentation import watershed
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.neighbors import NearestNeighbors

from running import BALL, BLOBS, SCAN_SHAPE, Programs, median_milliseconds, milliseconds, porous_scan
from table import Peer, Row, faster, multiple

SCALE = 0.1
# scikit-learn's HDBSCAN takes time by the square of the rows.
HDBSCAN_SCALE = 0.01
random = np.random.default_rng(1)


def blobs(rows: int, columns: int, k: int, extent: float = 10) -> Any:
    centers = extent * random.random((k, columns), dtype="float32")
    return centers[random.integers(k, size=rows)] + random.standard_normal((rows, columns), dtype="float32")


def histogram() -> Peer:
    values = 100 + 30 * random.standard_normal(round(1e9 * SCALE), dtype="float32")
    return Peer("NumPy", milliseconds(lambda: np.histogram(values, 256, (0, 200))))


def kmeans_step(rows: int, columns: int, k: int) -> Peer:
    """What a longer fit adds to a fit of one step, so that its preparations do not count."""
    data = blobs(round(rows * SCALE), columns, k)
    short, long = (KMeans(k, init=data[:k], max_iter=steps, tol=0, copy_x=False) for steps in (1, 21))
    extra = median_milliseconds(lambda: long.fit(data)) - median_milliseconds(lambda: short.fit(data))
    return Peer("scikit-learn", extra / (long.n_iter_ - 1))


def neighbors() -> Peer:
    data = blobs(round(1e6 * SCALE), 32, 1)
    return Peer(
        "scikit-learn", milliseconds(lambda: NearestNeighbors(n_neighbors=15).fit(data).kneighbors(data))
    )


def density_clusters(programs: Programs) -> list[Row]:
    shapes = {"hdbscan-narrow": (1e7, 2), "hdbscan-wide": (1e6, 32)}
    ours = programs.workloads("warplens-bench", "--backend", "cpu", "--scale", HDBSCAN_SCALE, *shapes)
    rows = []
    for name, (count, columns) in shapes.items():
        data = blobs(round(count * HDBSCAN_SCALE), columns, 16, extent=30)
        peer = Peer("scikit-learn", milliseconds(partial(HDBSCAN(20, 10, n_jobs=-1, copy=True).fit, data)))
        rows.append(
            Row(f"cpu-{name}", ours[name]["ms"], peer=peer, must=faster(1, peer), goal=faster(5, peer))
        )
    return rows


def dedup() -> Peer:
    ids = random.integers(20_000, size=(2, round(2.5e8 * SCALE)), dtype="int32")
    pairs = pd.DataFrame({"lesser": ids.min(axis=0), "greater": ids.max(axis=0)})
    return Peer("pandas", milliseconds(pairs.drop_duplicates))


def group_means(rows: int, groups: int) -> Peer:
    keys = random.integers(groups, size=rows, dtype="int32")
    table = pd.DataFrame({"key": keys, "value": random.standard_normal(rows)})
    return Peer("pandas", milliseconds(lambda: table.groupby("key").mean()))


def join() -> Peer:
    ids = random.integers(2**62, size=round(1e6 * SCALE))
    other = pd.DataFrame({"id": ids, "value": random.random(len(ids), dtype="float32")})
    table = pd.DataFrame({"id": random.choice(ids, size=round(1e9 * SCALE))})
    return Peer("pandas", milliseconds(lambda: table.merge(other, how="left", on="id")))


def volumes() -> dict[str, tuple[Peer, float, float]]:
    scan = porous_scan(np, (round(SCAN_SHAPE[0] * SCALE), SCAN_SHAPE[1], SCAN_SHAPE[2]))
    mask = scan > 0.55
    hysteresis = milliseconds(lambda: apply_hysteresis_threshold(scan, 0.55, 0.75))
    split = milliseconds(lambda: watershed(-ndimage.distance_transform_edt(mask), mask=mask))
    return {
        "hysteresis-porous": (Peer("scikit-image", hysteresis), 5, 20),
        "distance": (Peer("SciPy", milliseconds(lambda: ndimage.distance_transform_edt(mask))), 1, 5),
        "morph": (Peer("SciPy", milliseconds(lambda: ndimage.binary_opening(mask, BALL))), 1, 5),
        "split": (Peer("scikit-image", split), 1, 5),
    }


def compare(programs: Programs) -> list[Row]:
    # Each has its peer, and by what factors WarpLens must and should be faster.
    contests = {
        "histogram": (histogram(), 5, None),
        **{name: (kmeans_step(*shape), 1, 3) for name, shape in BLOBS.items()},
        "neighbors": (neighbors(), 1, 5),
        "dedup": (dedup(), 3, 10),
        "group-few": (group_means(round(1e9 * SCALE), 168), 1, 5),
        "group-many": (group_means(round(1e8 * SCALE), round(1e7 * SCALE)), 1, 5),
        "join": (join(), 1, 5),
        **volumes(),
    }
    ours = programs.workloads("warplens-bench", "--backend", "cpu", "--scale", SCALE, *contests)
    rows = []
    for name, (peer, must, goal) in contests.items():
        time, floor = ours[name]["ms"], ours[name]["floor_ms"]
        aim = faster(goal, peer) if goal else multiple(1, Peer("floor", floor))
        rows.append(Row(f"cpu-{name}", time, floor=floor, peer=peer, must=faster(must, peer), goal=aim))
    return rows + density_clusters(programs)
