"""What a user feels in the window. It has targets, but no peers."""

from running import Programs
from table import Row


def targets(name: str) -> tuple[int, int]:
    if name.startswith("stall"):
        return 33, 16
    if name.endswith("1e9"):
        return 33, 16
    special = {
        "start": (1500, 500),
        "open-volume": (2000, 700),
        "split-slider": (100, 33),
        "hdbscan-slider": (100, 33),
        "brush-compare": (33, 16),
    }
    return special.get(name, (16, 8))


def compare(programs: Programs) -> list[Row]:
    ours = programs.workloads("warplens-window-bench")
    times = {name: found["ms"] for name, found in ours.items()}
    times["stall-gestures"] = max(found.get("stall_ms", 0) for found in ours.values())
    return [Row(name, time).aim_at(*targets(name)) for name, time in times.items()]
