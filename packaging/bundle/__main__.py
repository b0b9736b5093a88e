"""Copies what the programs load from the build environment into an installation, with its licences."""

import argparse
from pathlib import Path

from libraries import bundle_libraries
from notices import write_notices

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("programs", type=Path, nargs="+", help="as built, not as installed")
parser.add_argument("--window", type=Path, help="that program, which needs Qt's plugins too")
parser.add_argument("--environment", type=Path, required=True)
parser.add_argument("--strip", type=Path, required=True, help="the program of that name")
parser.add_argument("--libraries", type=Path, required=True, help="the folder to fill")
parser.add_argument("--notices", type=Path, required=True, help="the folder to fill")
given = parser.parse_args()

bundled = bundle_libraries(given.programs, given.window, given.environment, given.libraries, given.strip)
write_notices(bundled, given.environment, given.notices, has_window=given.window is not None)
print(f"-- Bundled {len(bundled)} libraries, plugins and programs")
