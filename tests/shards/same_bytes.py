"""Runs folders of known answers on one process and on shards, and lists the commands whose bytes differ.

It compares the exit status, the report, the messages and every file that is written. A command that asks
for no file is made to write its main output.
"""

import argparse
import hashlib
import json
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Case = dict[str, Any]


@dataclass
class Outcome:
    status: int
    report: str
    messages: list[str]
    files: dict[str, str]


def cases_in(folder: Path) -> Iterator[Case]:
    real = folder / "expected.json"
    if real.exists():
        checker = runpy.run_path(str(folder.parent / "tools" / "check-results"))
        yield from checker["real_file_cases"](json.loads(real.read_text()))
    else:
        yield from json.loads((folder / "cases.json").read_text())


def run(cli: Path, case: Case, folder: Path, options: list[str], extension: str) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        output = " --output {scratch}/output" + extension if extension else ""
        for text in filter(None, [case.get("before"), case["command"] + output]):
            words = [word.replace("{scratch}", scratch) for word in shlex.split(text)]
            command = [str(cli), *words, "--json", *options]
            try:
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120
                )
            except subprocess.TimeoutExpired:
                return Outcome(-1, "", ["no answer in two minutes"], {})
        written = (path for path in Path(scratch).rglob("*") if path.is_file())
        # These tell where the work ran and how long it will take.
        report = re.sub(r'"device":"[^"]*"', "", done.stdout)
        messages = [
            line for line in done.stderr.splitlines() if not re.search("the launcher|this will take", line)
        ]
        return Outcome(
            done.returncode,
            report.replace(scratch, ""),
            [line.replace(scratch, "") for line in messages],
            {
                str(path.relative_to(scratch)): hashlib.sha256(path.read_bytes()).hexdigest()
                for path in written
            },
        )


def run_alone(cli: Path, case: Case, folder: Path, options: list[str]) -> tuple[Outcome, str]:
    """Gives the outcome on one process, and the extension of an output that the command takes."""
    for extension in (".parquet", ".nrrd"):
        outcome = run(cli, case, folder, options, extension)
        if outcome.status != 2:
            return outcome, extension
    return run(cli, case, folder, options, ""), ""


def first_difference(alone: Outcome, sharded: Outcome) -> str:
    part = next(
        name for name in ("messages", "status", "report", "files") if vars(alone)[name] != vars(sharded)[name]
    )
    wanted, found = str(vars(alone)[part]), str(vars(sharded)[part])
    place = next((i for i, (a, b) in enumerate(zip(wanted, found, strict=False)) if a != b), 0)
    start = max(0, place - 60)
    return f"{part}: {found[start : place + 200]} instead of {wanted[start : place + 200]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--shards", default="2,3,7")
    parser.add_argument("--launcher", help="what starts the shards")
    parser.add_argument("--only", default="", help="a regular expression that the command must match")
    parser.add_argument("--every", type=int, default=1, help="run only every nth case")
    parser.add_argument("--first", type=int, default=0, help="begin with this case, counted from 0")
    args = parser.parse_args()
    cli = args.cli.resolve()
    options = ["--backend", args.backend]
    launcher = ["--launcher", args.launcher] if args.launcher else []

    cases = [(folder, case) for folder in args.folders for case in cases_in(folder)]
    cases = [(folder, case) for folder, case in cases if re.search(args.only, case["command"])][
        args.first :: args.every
    ]
    different = 0
    for folder, case in cases:
        alone, extension = run_alone(cli, case, folder, options)
        for count in args.shards.split(","):
            sharded = run(cli, case, folder, [*options, "--shards", count, *launcher], extension)
            if sharded != alone:
                different += 1
                print(
                    f"{folder.name}, {count} shards: {case['command']}\n  {first_difference(alone, sharded)}",
                    flush=True,
                )
                break
    print(f"{len(cases) - different} the same, {different} different")
    return 1 if different or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
