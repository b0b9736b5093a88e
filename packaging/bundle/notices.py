"""The licences of others' work, from the records of the packages that it came in."""

import json
import shutil
from pathlib import Path
from typing import Any

Record = dict[str, Any]

# No file of these is bundled, but their code is in the programs.
COMPILED_IN = {
    "cli11",
    "cuda-cccl_linux-64",
    "cuda-cudart-static_linux-64",
    "libboost-headers",
    "libcurand-dev",
    "nlohmann_json",
}
# A package that leaves its licence to another from the same source.
LICENCE_IN = {"libfreetype6": "freetype"}

HEADING = """\
WarpLens comes with the following work of others. The licences are in the folders of the same names.
Each that names a build in brackets is that build of conda-forge's, whose recipe names its source
and any patches. The bundled copies are stripped, and their paths to data lead to the system's folders.

"""
QCUSTOMPLOT = """\
QCustomPlot 2.1, by Emanuel Eichhammer
    GPL-3.0-or-later; the text is ../LICENSE
"""


def licence_files(record: Record, environment: Path) -> dict[Path, Path]:
    """By the names that they are to have."""
    folder = Path(record["extracted_package_dir"]) / "info/licenses"
    files = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    installed = [Path(name) for name in record["files"] if name.startswith("share/licenses/")]
    return files | {Path(path.name): environment / path for path in installed}


def write_notices(bundled: list[Path], environment: Path, folder: Path, *, has_window: bool) -> None:
    listed = [json.loads(path.read_bytes()) for path in (environment / "conda-meta").glob("*.json")]
    records = {record["name"]: record for record in listed}
    owners = {file: record["name"] for record in listed for file in record["files"]}
    names = COMPILED_IN | {owners[str(path.resolve().relative_to(environment))] for path in bundled}

    index = HEADING + (QCUSTOMPLOT if has_window else "")
    for name in sorted(names):
        record = records[name]
        files = licence_files(records[LICENCE_IN.get(name, name)], environment)
        if not files:
            raise SystemExit(
                f"No licence of {name} was found. If conda's cache was cleaned, delete .deps/env."
            )
        for relative, source in files.items():
            (folder / name / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name / relative)
        index += f"{name} {record['version']} ({record['build']})\n    {record['license']}\n"
    (folder / "README.txt").write_text(index, encoding="utf-8")
