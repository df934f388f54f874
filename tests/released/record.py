"""Records a release: `cd tests && ../.venv/bin/python -m released.record CHECKOUT NAME`.

CHECKOUT is a checkout of the release, installed into its own `.venv` with the `mcp` extra.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from released.editing import store_folder
from released.observers import OBSERVERS
from released.repositories import Repository
from released.surface import export_sample


def record(checkout, recording_name):
    recording = Path(__file__).parent / "recordings" / recording_name
    # A recording is a promise, so an existing one is never written over.
    recording.mkdir(parents=True)
    with TemporaryDirectory() as scratch:

        def empty_repository(name):
            return Repository(Path(scratch, name), checkout, checkout / ".venv/bin")

        store_folder(empty_repository("folder"), recording / "folder")
        for name, observe in OBSERVERS.items():
            facts = sorted(set(observe(empty_repository(name))))
            (recording / f"{name}.txt").write_text("".join(f"{fact}\n" for fact in facts), "utf-8")
        repository = empty_repository("export")
        export_sample(repository)
        shutil.copytree(repository.root / "out", recording / "export")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(Path(sys.argv[1]).resolve(), sys.argv[2])
