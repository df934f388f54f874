"""Whatever a release offered still works. Additions pass; a removal or a change of name or shape fails."""

import shutil
import sys
from pathlib import Path

import pytest

from released.repositories import Repository, add_sample
from released.surface import OBSERVERS, files_in

RECORDINGS = Path(__file__).with_name("recordings")


def short_name(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "repository", Path(__file__).parents[2], Path(sys.executable).parent)


@pytest.mark.parametrize("recording", sorted(RECORDINGS.glob("*/*.txt")), ids=short_name)
def test_every_recorded_fact_still_holds(repository, recording):
    recorded = set(recording.read_text("utf-8").splitlines())
    lost = sorted(recorded - set(OBSERVERS[recording.stem](repository)))
    assert recorded
    assert not lost, "No longer true:\n" + "\n".join(lost)


@pytest.mark.parametrize("export", sorted(RECORDINGS.glob("*/export")), ids=short_name)
def test_a_released_export_is_taken_over_and_updated(repository, export):
    repository.configure({})
    add_sample(repository)
    shutil.copytree(export, repository.root / "out")
    repository.write({"out/mine.md": "Mine.\n", "fresh/mine.md": "Mine.\n"})
    repository.edit(".rebasely/kb/decisions/0004-payloads-in-r2.md", "128 KB", "256 KB")
    (repository.root / ".rebasely/architecture/views/intake.yaml").unlink()

    for folder in ("out", "fresh"):
        repository.must_run("mkdocs-rebasely", "export", folder)

    updated, fresh = (
        {name: path.read_bytes() for name, path in files_in(repository.root / folder).items()}
        for folder in ("out", "fresh")
    )
    assert updated == fresh
    assert b"256 KB" in updated["kb/decisions/0004-payloads-in-r2.md"]
    assert (
        export / "architecture/views/intake.md"
    ).is_file() and "architecture/views/intake.md" not in updated
