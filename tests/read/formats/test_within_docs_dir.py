"""Records that a site already had among its pages."""

import pytest

from helpers import text_of

pytestmark = pytest.mark.slow

OPTIONS = {"format": "adr", "root": "docs/adr"}
SCRIPT = "<script>hunter2</script>"


@pytest.fixture
def repo(repo):
    record = "# 1. Use a queue\n\n## Status\n\nAccepted\n\n## Context\n\nText.\n"
    home = "# Home\n\n[Why](adr/0001-queue.md#context) ![A sketch](adr/sketch.png)\n"
    return repo.write(
        {"docs/index.md": home, "docs/adr/0001-queue.md": record, "docs/adr/sketch.png": b"png"}
    )


def test_links_and_nav_follow_a_record_and_nothing_beside_it_comes_out_raw(repo):
    repo.write(
        {
            f"docs/adr/{name}": SCRIPT
            for name in ("template.md", "0002-ignored.md", "ignored.png", "a.svg", "a.html")
        }
    )
    repo.write({".gitignore": "site/\n*ignored*", "../outside.md": SCRIPT})
    (repo.root / "docs/adr/0003-link.md").symlink_to("../../../outside.md")
    repo.configure(
        OPTIONS, nav=["index.md", {"The queue": "adr/0001-queue.md"}], validation={"anchors": "warn"}
    ).build()
    home = repo.page("")
    assert home.article.a["href"] == "kb/decisions/0001-queue/#context"
    assert text_of(home.select_one('.md-nav a[href="kb/decisions/0001-queue/"]')) == "The queue"
    assert [path.name for path in (repo.site / "adr").iterdir()] == ["sketch.png"]
    assert repo.cli("export", "../export").code == 0
    files = (path for folder in (repo.site, repo.root.parent / "export") for path in folder.rglob("*.*"))
    assert [path for path in files if b"hunter2" in path.read_bytes()] == []


def test_a_record_that_the_site_hides_is_not_published(repo):
    repo.configure(OPTIONS, draft_docs="0001-*")
    repo.build()
    assert repo.cli("export", "../export").code == 0
    files = (path for folder in (repo.site, repo.root.parent / "export") for path in folder.rglob("*.*"))
    assert [path for path in files if b"Use a queue" in path.read_bytes()] == []
    assert text_of(repo.page("").article.p) == "Why" and not repo.page("").article.p.a


def test_an_image_in_a_memory_that_was_not_asked_for_is_withheld(repo):
    repo.write({".wiki/pages/a.md": "# A\n\n![x](../../.memory/i.png)", ".memory/i.png": b"png"})
    assert [each.rule for each in repo.findings(format="based")] == ["missing-file"]
    assert repo.findings(format="based", memory=True) == []
