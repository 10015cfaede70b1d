"""The .deb."""

import shutil
import subprocess
import sys
from pathlib import Path

from freezing import HERE, NEEDS_UV, ROOT, VERSION, emptied, freeze_natively, run


def tools() -> dict[str, str]:
    if sys.platform != "linux":
        sys.exit("The Linux installer can only be built on Debian or Ubuntu.")
    advice = "Install it with: sudo apt install dpkg-dev binutils"
    return NEEDS_UV | dict.fromkeys(("dpkg-deb", "dpkg-shlibdeps", "objdump"), advice)


def bundle(work: Path) -> Path:
    # Nothing is stripped: that can break patched libraries, such as the wheels' and uv's own Python.
    return freeze_natively(work) / "branchwise"


def installer(bundled: Path, work: Path) -> Path:
    package = emptied(work / "package")
    shutil.copytree(bundled, package / "opt/branchwise", symlinks=True)
    icon = ROOT / "resources/icons/branchwise.svg"
    for source, place in (
        (HERE / "linux/branchwise.desktop", "applications/branchwise.desktop"),
        (HERE / "linux/branchwise.xml", "mime/packages/branchwise.xml"),
        (icon, "icons/hicolor/scalable/apps/branchwise.svg"),
        (ROOT / "resources/licences/credits.txt", "doc/branchwise/copyright"),
    ):
        (package / "usr/share" / place).parent.mkdir(parents=True)
        shutil.copyfile(source, package / "usr/share" / place)
    (package / "usr/bin").mkdir()
    (package / "usr/bin/branchwise").symlink_to("/opt/branchwise/branchwise")
    files = [path for path in package.rglob("*") if path.is_file() and not path.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (HERE / "linux/control").read_text(encoding="utf-8")
    (package / "DEBIAN").mkdir()
    (package / "DEBIAN/control").write_text(
        control.format(
            version=VERSION,
            architecture=architecture,
            size=sum(path.stat().st_size for path in files) // 1024,
            depends=_depends(files, work),
        ),
        encoding="utf-8",
    )
    run("chmod", "-R", "u+rwX,go+rX,go-w", package)
    deb = ROOT / "dist" / f"branchwise_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", package, deb)
    return deb


def _depends(files: list[Path], work: Path) -> str:
    """The system's packages that the bundle's own programs and libraries link to."""
    binaries = [path for path in files if path.read_bytes()[:4] == b"\x7fELF"]
    (emptied(work / "debian") / "control").touch()
    folders = {f"-l{path.parent}" for path in binaries}
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *folders, *binaries]
    found = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if found.returncode:
        errors = [line for line in found.stderr.splitlines() if "error" in line]
        sys.exit("\n".join([*errors, "Install the libraries that docs/installing.md lists for this build."]))
    return found.stdout.strip().removeprefix("shlibs:Depends=")
