"""Whatever a release offered still works. Additions pass; a removal or a change of name or shape fails."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from released.editing import REVIEWED_NOTES
from released.observers import OBSERVERS
from released.repositories import Repository, add_sample, add_two_stale_notes
from released.surface import files_in

RECORDINGS = Path(__file__).with_name("recordings")
# What has changed on purpose. Each has its upgrade step in CHANGELOG.md.
CHANGED = (
    # A heading has only the anchor that GitHub gives it.
    r"(site|export): (\w+/)?kb/guides/headings(/index\.html|\.md)#(-launch|area-m²)",
    # The annotation of a stale note sits on the code.
    r".* --format github` prints ::warning file=\.rebasely/kb/concepts/\S+,title=stale::",
)


def short_name(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "repository", Path(__file__).parents[2], Path(sys.executable).parent)


@pytest.mark.parametrize("observer", sorted({path.stem for path in RECORDINGS.glob("*/*.txt")}))
def test_every_recorded_fact_still_holds(repository, observer):
    observed = set(OBSERVERS[observer](repository))
    lost = []
    for recording in sorted(RECORDINGS.glob(f"*/{observer}.txt")):
        recorded = recording.read_text("utf-8").splitlines()
        assert recorded
        demanded = {fact for fact in recorded if not re.fullmatch("|".join(CHANGED), fact)}
        lost += [f"{recording.parent.name}: {fact}" for fact in sorted(demanded - observed)]
    assert not lost, "No longer true:\n" + "\n".join(lost)


@pytest.mark.parametrize("folder", sorted(RECORDINGS.glob("*/folder")), ids=short_name)
def test_a_released_folder_is_read_and_its_reviews_clear_their_notes(repository, folder):
    def notes():
        listed = json.loads(repository.must_run("mkdocs-rebasely", "kb", "list", "--format", "json"))
        return {note["id"]: note for note in listed["notes"]}

    def stale_notes():
        return {id for id, note in notes().items() if note["state"] == "stale"}

    reviews = {
        path.parent.name: yaml.safe_load(path.read_text("utf-8"))
        for path in files_in(folder / ".rebasely-reviews").values()
    }
    day = max(review["date"] for review in reviews.values())
    add_two_stale_notes(repository)
    shutil.rmtree(repository.root / ".rebasely")
    shutil.copytree(folder / ".rebasely", repository.root / ".rebasely")
    repository.commit(day)
    assert {note["path"] for note in notes().values()} >= {
        name for name in files_in(folder) if re.fullmatch(r"\.rebasely/kb/\w+/.+\.md", name)
    }
    assert stale_notes() == set(reviews) == set(REVIEWED_NOTES)

    shutil.copytree(folder / ".rebasely-reviews", repository.root / ".rebasely-reviews")
    assert stale_notes() == set()
    repository.commit(day)
    repository.must_run("mkdocs-rebasely", "check")
    committed = notes()
    for id, review in reviews.items():
        shown = [committed[id][field] for field in ("state", "reviewed", "reviewed_by")]
        assert shown == ["fresh", str(review["date"]), review["reviewer"]]

    repository.edit("src/signing/index.ts", "VERSION = 2", "VERSION = 3")
    repository.commit(day)
    assert stale_notes() == {"signatures"}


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
