"""How good the clusters of a whole k-means run are, beside scikit-learn's."""

import statistics
import tempfile
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from cpu import blobs
from running import BLOBS, Programs
from table import Peer, Row, multiple


def inertia(programs: Programs, name: str) -> Row:
    """Of one try from each program's own start, as the mean of several seeds. Few clusters vary most."""
    _, columns, k = BLOBS[name]
    data = blobs(200_000 if k < 1000 else 100_000, columns, k)
    seeds = range(10 if k < 1000 else 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "blobs.npy")
        np.save(path, data)
        command = ("warplens-cli", "kmeans", path, "-k", k, "--backend", "cpu", "--json", "--seed")
        ours = statistics.mean(programs.ask(*command, seed)["inertia"] for seed in seeds)
    theirs = statistics.mean(float(KMeans(k, random_state=seed).fit(data).inertia_) for seed in seeds)
    peer = Peer("scikit-learn", theirs / len(data))
    return Row(f"{name}-inertia", ours / len(data), "a row", peer=peer, must=multiple(1, peer))


def compare(programs: Programs) -> list[Row]:
    return [inertia(programs, name) for name in BLOBS]
