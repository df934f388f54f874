"""Runs the main commands as a user of Windows would: `python scripts/windows_commands.py EMPTY_FOLDER`.

The folder must be on another drive than %TEMP%. `make windows` runs this under Wine.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from mkdocs_rebasely._repo.repository import Repository
from mkdocs_rebasely._repo.tree import WorkTree

SAMPLE = Path(__file__).resolve().parent.parent / "sample_repo"
SETTINGS = "site_name: Sample\ntheme: {name: material, font: false}\nplugins: [search, rebasely]\n"
SECONDS_TO_WAIT = 180


def run(folder: Path, module: str, *arguments: str) -> str:
    """The output of a command that must succeed."""
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    output = done.stdout + done.stderr
    assert done.returncode == 0 and "Traceback" not in output, f"{arguments}: {done.returncode}\n{output}"
    return output


def rebasely(folder: Path, *arguments: str) -> str:
    return run(folder, "mkdocs_rebasely", *arguments)


def init_starts_a_base_that_passes_its_check(root: Path) -> None:
    shutil.rmtree(root / ".rebasely")
    (root / "mkdocs.yml").unlink()
    rebasely(root, "init")
    assert "src/api" in (root / ".rebasely/architecture/system.yaml").read_text("utf-8")
    rebasely(root, "check")


def check_passes_on_the_sample(root: Path) -> None:
    rebasely(root, "check")


def new_takes_a_pattern_as_typed(root: Path) -> None:
    rebasely(root, "new", "concept", "Café hours", "--owner", "platform", "--describes", "src/api/**")
    [note] = (root / ".rebasely/kb/concepts").glob("caf*.md")
    assert "src/api/**" in note.read_text("utf-8")


def mv_renames_a_note_and_its_links(root: Path) -> None:
    rebasely(root, "mv", "note:intake", "arrival")
    assert (root / ".rebasely/kb/concepts/arrival.md").is_file()
    assert not (root / ".rebasely/kb/concepts/intake.md").exists()
    rebasely(root, "check")


def a_folder_may_differ_in_case_from_the_index(root: Path) -> None:
    """There is no git here, so the list that it would give is put in its place."""

    class Indexed(Repository):
        def _list(self) -> list[str]:
            return ["SRC/Api/index.ts"]

    assert WorkTree(root, Indexed).files.paths == ["SRC/Api/index.ts"]
    assert WorkTree(root / "src", lambda _: Indexed(root)).files.paths == ["Api/index.ts"]


def export_writes_to_another_drive(root: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rebasely(root, "export", folder)
        assert Path(folder, "kb/concepts/intake.md").is_file()


def context_takes_a_path_on_another_drive(root: Path) -> None:
    assert "No component owns it" in rebasely(root, "context", str(Path(tempfile.gettempdir(), "a.ts")))


def a_strict_build_passes(root: Path) -> None:
    run(root, "mkdocs", "build", "--strict")
    assert "rb-body" in (root / "site/kb/concepts/intake/index.html").read_text("utf-8")


def a_base_may_be_on_another_drive(root: Path) -> None:
    (root / "docs/index.md").write_text(
        "# Home\n\n[[far/intake]], [[far/signatures]] and [a](../.rebasely/architecture/flows/publish.yaml)\n"
    )
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
        bases = f"{{rebasely: {{bases: [{{name: near, root: .}}, {{name: far, root: '{folder}'}}]}}}}"
        (root / "mkdocs.yml").write_text(SETTINGS.replace("rebasely", bases))
        run(root, "mkdocs", "build", "--strict")
        assert "far/api" in rebasely(root, "context", str(Path(folder, "src/api/index.ts")))
        rebasely(root, "mv", "far/signatures", "signing-keys")
        assert "[[far/signing-keys]]" in (root / "docs/index.md").read_text()
    assert "far/kb/concepts/intake/" in (root / "site/index.html").read_text("utf-8")


def serve_shows_a_save(root: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log, note = root.with_suffix(".log"), root / ".rebasely/kb/concepts/intake.md"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dev-addr", address]

    def wait_for(text: bytes) -> None:
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while server.poll() is None and time.monotonic() < deadline:
            url, opener = f"http://{address}/kb/concepts/intake/", build_opener(ProxyHandler({}))
            with suppress(OSError), opener.open(url, timeout=SECONDS_TO_WAIT) as response:
                if text in response.read():
                    return
            time.sleep(0.5)
        raise AssertionError(f"The page never had {text!r}:\n{log.read_text(errors='replace')}")

    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=root, stdout=output, stderr=output) as server,
    ):
        try:
            wait_for(b"rb-body")
            note.write_bytes(note.read_bytes() + b"\nSaved on Windows.\n")
            wait_for(b"Saved on Windows.")
        finally:
            server.kill()


STEPS: tuple[Callable[[Path], None], ...] = (
    init_starts_a_base_that_passes_its_check,
    check_passes_on_the_sample,
    new_takes_a_pattern_as_typed,
    mv_renames_a_note_and_its_links,
    a_folder_may_differ_in_case_from_the_index,
    export_writes_to_another_drive,
    context_takes_a_path_on_another_drive,
    a_strict_build_passes,
    a_base_may_be_on_another_drive,
    serve_shows_a_save,
)


def main(folder: Path) -> int:
    """Runs each step in a copy of the sample of its own, and gives the number that failed."""
    assert folder.drive != Path(tempfile.gettempdir()).drive, "Name a folder on another drive than %TEMP%."
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    failures = 0
    for step in STEPS:
        root = Path(shutil.copytree(SAMPLE, folder / step.__name__))
        (root / "docs").mkdir()
        (root / "docs/index.md").write_text("# Home\n")
        (root / "mkdocs.yml").write_text(SETTINGS)
        try:
            step(root)
        except AssertionError as error:
            failures += 1
            print(f"FAILED  {step.__name__}\n{error!a}".replace("\\n", "\n"), flush=True)
        else:
            print(f"passed  {step.__name__}", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
