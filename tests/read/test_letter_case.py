"""A folder whose letter case on disk is not that of git's index. `make windows` tries this for real."""

import ntpath
import os

from mkdocs_rebasely._repo.tree import WorkTree


def test_its_files_are_listed_where_the_system_answers_in_the_case_of_the_disk(repo, monkeypatch):
    repo.write({"Src/Api/a.ts": "1"}).commit()
    realpath = os.path.realpath
    monkeypatch.setattr(os.path, "realpath", lambda path, **_: realpath(path).replace("Src/Api", "src/api"))
    monkeypatch.setattr(os.path, "normcase", ntpath.normcase)
    tree = WorkTree(repo.root)
    assert tree.files.below("Src") == ["Src/Api/a.ts"] and tree.follow("Src/Api") == "Src/Api"


def test_it_may_be_the_root_of_a_base(repo):
    repo.write({"Web/a.ts": "1", "Other/b.ts": "2"}).commit()
    # As where case is ignored, the two names are one folder.
    (repo.root / "web").symlink_to("Web")
    assert WorkTree(repo.root / "web").files.paths == ["a.ts"]
    (repo.root / "other").mkdir()
    assert WorkTree(repo.root / "other").files.paths == []
