import pytest

from helpers import Repo, places
from mkdocs_rebasely._model.findings import UsageError

SYSTEM = "components:\n  {}: {{ kind: external }}\n"


def ids(repo):
    return [note.id for note in repo.knowledge().bases[0].notes]


def test_each_part_falls_back_by_itself_and_is_never_merged(repo):
    repo.note("new").note("old", folder=".duragit/kb")
    repo.write(
        {
            ".duragit/architecture/system.yaml": SYSTEM.format("mail"),
            ".duragit/workflows/ci.yml": "jobs: {a: }",
        }
    )
    (base,) = repo.knowledge().bases
    assert (ids(repo), list(base.architecture.components), len(base.workflows)) == (["new"], ["mail"], 1)
    assert [(each.path, each.severity) for each in repo.findings("shadowed-folder")] == [
        (".duragit/kb", "info")
    ]


def test_the_search_stops_at_the_top_of_the_repository(tmp_path):
    Repo(tmp_path, git=False).note("outside")
    with pytest.raises(UsageError, match=r"no \.rebasely"):
        Repo(tmp_path / "inner").knowledge()


def test_a_folder_with_nothing_to_publish_says_why(repo):
    with pytest.raises(UsageError, match="git ignores"):
        repo.note("a").write({".gitignore": ".rebasely/"}).knowledge()


@pytest.mark.parametrize("git", [True, False])
def test_ignored_files_are_not_read_with_or_without_git(tmp_path, git):
    repo = (
        Repo(tmp_path / "r", git=git)
        .note("public", "[a](/a.log) [b](/keep.log)")
        .note("private")
        .note("draft")
    )
    rules = {
        ".gitignore": "*.log\n!keep.log\nprivate.md\n\\\n",
        ".rebasely/kb/.gitignore": "/guides/draft.md",
    }
    repo.write(rules | {"a.log": "", "keep.log": ""})
    assert ids(repo) == ["public"]
    assert [each.subject for each in repo.findings()] == ["/a.log"]


def test_a_root_that_its_repository_ignores_stands_alone(repo):
    repo.write({".gitignore": "scratch/"})
    assert ids(Repo(repo.root / "scratch/copy", git=False).note("a")) == ["a"]


def test_a_deleted_file_is_gone_before_it_is_committed(repo):
    repo.note("a", "[[b]]").note("b").commit()
    assert places(repo.write({".rebasely/kb/guides/b.md": None}).findings()) == [("missing-note", "a.md", 8)]


def test_the_folder_may_be_a_link_within_the_repository(repo):
    repo.note("a", folder="knowledge/kb")
    (repo.root / ".rebasely").symlink_to("knowledge")
    assert [note.path for note in repo.knowledge().bases[0].notes] == ["knowledge/kb/guides/a.md"]
    assert repo.findings() == []


def test_the_root_may_be_named_by_its_folder(repo):
    assert repo.note("a").knowledge(root=".rebasely").root == repo.root


def test_a_readme_or_a_template_beside_the_notes_is_no_note(repo):
    repo.note("a").write(
        {f".rebasely/kb/{name}.md": "# About" for name in ("README", "guides/README", "guides/_template")}
    )
    assert (ids(repo), repo.findings()) == (["a"], [])
    assert [each.severity for each in repo.findings("misplaced")] == ["info"] * 3
