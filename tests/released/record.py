"""Records a release: `cd tests && ../.venv/bin/python -m released.record CHECKOUT VERSION`.

CHECKOUT is a checkout of the release, installed into its own `.venv` with the `mcp` extra.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from released.repositories import Repository
from released.surface import OBSERVERS, export_sample


def record(checkout, version):
    recording = Path(__file__).parent / "recordings" / version
    # A recording is a promise, so an existing one is never written over.
    recording.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        for name, observe in OBSERVERS.items():
            facts = set(observe(Repository(Path(scratch, name), checkout, checkout / ".venv/bin")))
            (recording / f"{name}.txt").write_text("".join(f"{each}\n" for each in sorted(facts)), "utf-8")
        repository = Repository(Path(scratch, "export"), checkout, checkout / ".venv/bin")
        export_sample(repository)
        shutil.copytree(repository.root / "out", recording / "export")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(Path(sys.argv[1]).resolve(), sys.argv[2])
