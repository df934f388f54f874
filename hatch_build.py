"""Fetch the browser libraries that theme_overrides/libraries.json pins.

Hatchling runs this for every wheel and editable install. After changing a pin, run
`python hatch_build.py`; with `--tests` it also fetches the libraries that only tests use.
"""

import argparse
import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

THEME = Path(__file__).resolve().parent / "theme_overrides"
VENDOR = THEME / "assets" / "rebasely" / "vendor"
RELEASE_VARIABLE = "MKDOCS_REBASELY_RELEASE"
TIMEOUT_VARIABLE = "MKDOCS_REBASELY_NPM_TIMEOUT"
DEFAULT_TIMEOUT_SECONDS = 120


class FetchError(Exception):
    """A library could not be fetched, or does not match its checksum."""


@dataclass(frozen=True)
class Library:
    """One entry of libraries.json: a file of an npm package, with its checksum."""

    name: str
    package: str
    version: str
    file: str
    integrity: str
    licence: str
    tests_only: bool = False

    @property
    def folder(self) -> Path:
        return Path(sys.prefix, "share") if self.tests_only else VENDOR

    @property
    def path(self) -> Path:
        return self.folder / f"{self.name}{Path(self.file).suffix}"

    @property
    def licence_path(self) -> Path:
        return self.folder / f"{self.name}.LICENSE.txt"

    def is_in_place(self) -> bool:
        return (
            self.path.is_file()
            and self.licence_path.is_file()
            and integrity_of(self.path.read_bytes()) == self.integrity
        )


def integrity_of(content: bytes) -> str:
    return "sha384-" + base64.b64encode(hashlib.sha384(content).digest()).decode()


def refresh(*, with_test_libraries: bool = False) -> list[str]:
    """Leave each library either as pinned or absent, and return a message for each absent one."""
    pins = json.loads((THEME / "libraries.json").read_text(encoding="utf-8-sig"))
    libraries = [Library(name, **pin) for name, pin in pins.items()]
    wanted = [library for library in libraries if with_test_libraries or not library.tests_only]
    missing = [library for library in wanted if not library.is_in_place()]

    # The wheel takes the whole folder, so any file that matches no pin is removed.
    verified = {
        path for library in wanted if library not in missing for path in (library.path, library.licence_path)
    }
    for path in set(VENDOR.rglob("*")) - verified:
        if path.is_file():
            path.unlink()

    # One deadline for all, or a dead network would cost the full wait once per library.
    deadline = time.monotonic() + float(os.environ.get(TIMEOUT_VARIABLE) or DEFAULT_TIMEOUT_SECONDS)
    problems = []
    for library in missing:
        try:
            fetch(library, deadline)
        except FetchError as error:
            problems.append(f"could not fetch {library.package}@{library.version}: {error}")
    return problems


def fetch(library: Library, deadline: float) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        archive = npm_pack(f"{library.package}@{library.version}", Path(scratch), deadline)
        script = read_member(archive, library.file)
        licence = read_member(archive, library.licence)
    found = integrity_of(script)
    if found != library.integrity:
        raise FetchError(f"{library.file} has the checksum {found}, not the one in libraries.json")
    library.folder.mkdir(parents=True, exist_ok=True)
    library.licence_path.write_bytes(licence)
    library.path.write_bytes(script)


def npm_pack(spec: str, folder: Path, deadline: float) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise FetchError("npm is not on PATH; install Node.js")
    log = folder / "npm.log"
    try:
        # A file, not a pipe: a child of a killed npm could hold a pipe open for ever.
        with log.open("wb") as output:
            subprocess.run(
                [npm, "pack", spec, "--ignore-scripts", "--loglevel=error", "--fetch-retries=1"],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=deadline - time.monotonic(),
                check=True,
            )
    except subprocess.TimeoutExpired:
        raise FetchError(f"npm took too long; {TIMEOUT_VARIABLE} sets the wait in seconds") from None
    except (subprocess.CalledProcessError, OSError) as error:
        said = log.read_text(encoding="utf-8", errors="replace").strip()
        raise FetchError(f"npm failed: {said or error}") from None
    archive = next(folder.glob("*.tgz"), None)
    if archive is None:
        raise FetchError("npm wrote no archive")
    return archive


def read_member(archive: Path, path: str) -> bytes:
    try:
        with tarfile.open(archive) as package:
            for member in package:
                # The top folder is usually "package", but npm accepts any name.
                if member.name.partition("/")[2] == path and (content := package.extractfile(member)):
                    return content.read()
    except (tarfile.TarError, EOFError, OSError) as error:
        raise FetchError(f"npm wrote a damaged archive: {error}") from None
    raise FetchError(f"the package has no file {path}")


def get_build_hook() -> type:
    """The hook that Hatchling runs. It is imported only here, so that the script runs without it."""
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class BrowserLibraries(BuildHookInterface):  # type: ignore[type-arg]  # its arity varies by release
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            problems = refresh()
            if problems and os.environ.get(RELEASE_VARIABLE):
                self.app.abort("\n".join(["A release must hold every browser library:", *problems]))
            for problem in problems:
                self.app.display_warning(f"{problem}\nSites will load it from a CDN instead.")

    return BrowserLibraries


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fetch the browser libraries pinned in libraries.json.")
    parser.add_argument("--tests", action="store_true", help="also put the tests' own in sys.prefix/share")
    sys.exit("\n".join(refresh(with_test_libraries=parser.parse_args().tests)) or None)
