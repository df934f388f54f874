"""A build empties its `site_dir`, so one that holds a source of any base is refused first."""

import pytest

RECORD = "# 1. One\n\n## Status\n\nAccepted\n"


def contents(repo):
    paths = (path for path in repo.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path: path.read_bytes() for path in paths}


@pytest.fixture
def repo(repo):
    repo.note("a", "![x](/art/x.png) [y](/data/y.csv)").note("c", type="concept", describes=["sql/**"])
    repo.note("b", folder="web/.rebasely/kb").note("unread", folder=".duragit/kb")
    repo.write(
        {"art/x.png": b"x", "data/y.csv": "y", "sql/a.sql": "", "src/a.ts": "", "pages/index.md": "# Home"}
    )
    repo.write({".rebasely/architecture/system.yaml": "components: {a: {kind: library, owns: [src/**]}}"})
    (repo.root / "alias").symlink_to(".rebasely")
    repo.write({"docs/adr/0001-one.md": RECORD})
    bases = [{"name": "main", "root": "."}, "web", {"root": "docs/adr", "format": "adr"}]
    return repo.configure({"bases": bases, "fail_on_error": False}, docs_dir="pages")


@pytest.mark.parametrize(
    "folder",
    [
        *(".rebasely", ".rebasely/kb/guides", ".rebasely/architecture", ".duragit", "alias"),
        *("docs", "docs/adr", "web", "src", "sql", "art", "data"),
    ],
)
def test_a_folder_with_sources_is_refused_and_left_as_it_was(repo, folder):
    before = contents(repo)
    result = repo.mkdocs("build", "-d", folder)
    assert result.code == 1 and "would delete" in result.output and "a folder of its own" in result.output
    assert contents(repo) == before


def test_the_setting_is_refused_too_and_so_is_the_target_of_a_linked_note(repo):
    repo.write({"kept/0002-two.md": RECORD})
    (repo.root / "docs/adr/0002-two.md").symlink_to("../../kept/0002-two.md")
    repo.configure({"root": "docs/adr", "format": "adr"}, docs_dir="pages", site_dir="kept")
    assert "would delete" in repo.mkdocs("build").output
    assert (repo.root / "kept/0002-two.md").is_file()


def test_an_earlier_build_is_replaced_even_where_a_pattern_takes_it_in(repo):
    repo.build("-q", "-d", "src/public")
    repo.write({"src/public/leftover.txt": ""}).build("-q", "-d", "src/public")
    assert not (repo.root / "src/public/leftover.txt").exists()


def test_a_dirty_build_updates_the_pages_that_link_to_a_note(repo):
    repo.write({"pages/index.md": "# Home\n\n[[main/a]]"}).build("-q")
    repo.note("a", title="Renamed").build("-q", "--dirty")
    assert repo.page("").select_one("a.rb-link").get_text() == "Renamed"
