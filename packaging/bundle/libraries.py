"""Each keeps its place under the environment's lib, since it finds the others by a relative path."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

QT_PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland.so",
    "platforms/libqxcb.so",
    "platformthemes/libqxdgdesktopportal.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "wayland-shell-integration/libxdg-shell.so",
    "xcbglintegrations/libqxcb-egl-integration.so",
    "xcbglintegrations/libqxcb-glx-integration.so",
]
# With this, shards on one machine copy a message once instead of twice.
UCX_MODULES = ["libuct_cma.so.0"]
MPI_PROGRAMS = ["mpiexec", "hydra_pmi_proxy"]
SYSTEM_OR_OWN = re.compile(r"(lib(c|dl|m|pthread|resolv|rt|util|warplens_compute)|.*ld-linux-x86-64)\.so")


def loaded_by(files: list[Path], lib: Path) -> set[Path]:
    listing = subprocess.run(["ldd", *files], env={}, check=True, capture_output=True, text=True).stdout
    needed = set()
    for name, found in re.findall(r"^\t(\S+) => (.*?)(?: \(0x\w+\))?$", listing, re.MULTILINE):
        if SYSTEM_OR_OWN.match(name):
            continue
        if Path(found).resolve() != (lib / name).resolve():
            raise SystemExit(f"{name} does not come from the build environment: {found}")
        needed.add(lib / name)
    return needed


def pointed_at_system(library: bytes, environment: Path) -> bytes:
    """Conda wrote its prefix into the paths of fonts, keyboard layouts and the like; take the system's."""
    prefix = re.escape(bytes(environment))

    def shortened(text: re.Match[bytes]) -> bytes:
        rooted = re.sub(prefix + rb"(?=/(etc|var|usr)/)", b"", text[0])
        return re.sub(prefix, b"/usr", rooted).ljust(len(text[0]), b"\0")

    return re.sub(prefix + rb"[^\0]*", shortened, library)


def bundle_libraries(
    programs: list[Path], window: Path | None, environment: Path, folder: Path, strip: Path
) -> list[Path]:
    """Gives the files of the environment that it took."""
    lib = environment / "lib"
    plugins = [lib / "ucx" / name for name in UCX_MODULES]
    if window is not None:
        programs = [*programs, window]
        plugins += [lib / "qt6/plugins" / name for name in QT_PLUGINS]
    launchers = [environment / "bin" / name for name in MPI_PROGRAMS]
    sources = sorted(loaded_by(programs + plugins + launchers, lib)) + plugins + launchers

    def copy(source: Path) -> None:
        is_program = source in launchers
        target = folder / "mpi/bin" / source.name if is_program else folder / source.relative_to(lib)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)  # A running program may have the old one mapped.
        subprocess.run([strip, "--strip-unneeded", "-o", target, source], check=True)
        target.write_bytes(pointed_at_system(target.read_bytes(), environment))
        target.chmod(0o755 if is_program else 0o644)

    with ThreadPoolExecutor() as pool:
        list(pool.map(copy, sources))
    # The launcher looks for its libraries in ../lib.
    (folder / "mpi/lib").unlink(missing_ok=True)
    (folder / "mpi/lib").symlink_to("..")
    return sources
