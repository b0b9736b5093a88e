"""Times WarpLens and its peers in one run, and prints each figure beside its targets."""

import argparse
import importlib
from pathlib import Path

from running import Programs
from table import HEADING, markdown

# Each is a module, imported only if it is wanted, since each needs other packages.
PARTS = ("jobs", "gpu", "window", "cpu", "loading", "inertia")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument(
        "--programs",
        type=Path,
        default=Path(__file__).resolve().parents[3] / "build/bin",
        help="where the benchmarks are",
    )
    options = parser.parse_args()
    programs = Programs(options.programs.resolve())
    print(HEADING)
    wrong = []
    for part in options.only:
        for row in importlib.import_module(part).compare(programs):
            print(markdown(row), flush=True)
            if row.is_wrong:
                wrong.append(row.name)
    if wrong:
        raise SystemExit(f"These answers are wrong: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
