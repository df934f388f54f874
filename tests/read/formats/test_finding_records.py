"""Decision records are found where they lie, and their translations are told from them."""

import pytest

from crawl import dead_links
from helpers import files_with, text_of
from mkdocs_rebasely._model.findings import UsageError

RECORD = "# A\n\n## Status\n\nAccepted\n"
CODE = {"README.md": "# Read me", "src/a.ts": "export {};"}


@pytest.mark.parametrize(
    ("paths", "folder"),
    [
        (["security/0001-a.md"], "security"),
        (["security/001-a.md", "teams/ops/001-b.md"], "."),
        (["handbook/api/ADR-1-a.md", "handbook/web/ADR-2-b.md"], "handbook"),
        (["docs/deep-dives/decisions/use-queues.md"], "docs/deep-dives/decisions"),
        (["Documentation/ADRs/web/1-a.md", "Documentation/ADRs/api/1-a.md"], "Documentation/ADRs"),
        (["architecture-decision-record/0001-a.md"], "architecture-decision-record"),
    ],
)
def test_the_plugin_and_init_find_them(repo, read, paths, folder):
    repo.write(CODE | dict.fromkeys(paths, RECORD) | {"website/x.txt": ""})
    for reading in (read(format="adr", root="."), read(repo.root / "website", format="adr")):
        assert {note.path: note.status for note in reading.base.notes} == dict.fromkeys(paths, "accepted")
    assert f"decision records in {folder}/" in repo.cli("init").stdout


def test_what_only_looks_like_records_is_not_taken_for_them(repo, read):
    others = {
        "guide/01-start.md": RECORD,
        "lessons/001-start.md": "# Start",
        "tasks/0001-a.md": "---\nstatus: draft\n---\n",
        "blog/2026-01-05-a.md": RECORD,
        "src/decisions/README.md": "# The module that decides",
        "vault/.obsidian/app.json": "{}",
        "out/rebasely.json": "{}",
    }
    copies = ("tests/data/adr", "node_modules/a/adr", "examples/adr", "out/kb/decisions", "vault/decisions")
    repo.write(CODE | others | {f"{folder}/0001-a.md": RECORD for folder in copies})
    with pytest.raises(UsageError, match="no folder of decision records"):
        read(format="adr")
    assert "decision records" not in repo.cli("init").stdout


def test_of_several_folders_none_is_chosen_in_silence(repo, read):
    repo.write(CODE | {"api/docs/adr/0001-a.md": RECORD, "web/decisions/0001-a.md": RECORD})
    with pytest.raises(UsageError, match=r"several folders .*: api/docs/adr, web/decisions\. .*`bases`"):
        read(format="adr")
    printed = repo.cli("init").stdout
    assert "root: api/docs/adr, name: records," in printed
    assert "root: web/decisions, name: records-web," in printed


@pytest.mark.parametrize(
    ("original", "other", "is_translation"),
    [
        ("0004-x", "0004-x.ja", True),
        ("0004-x", "0004-x.pt-BR", True),
        ("0004-x", "0004-x_zh_CN", True),
        ("0004-x", "fr/0004-x", True),
        ("0004-x.en", "0004-x.de", True),
        ("en/0004-x", "de/0004-x", True),
        ("0004-use", "0004-use-go", False),
        ("0004-x", "it/0004-x", False),
        ("0004-x", "0005-next.js", False),
    ],
)
def test_a_translation_is_no_second_record(repo, read, original, other, is_translation):
    repo.write({f"adr/{original}.md": RECORD, f"adr/{other}.md": RECORD})
    reading = read(format="adr")
    note = reading.notes[other]
    assert (note.type, note.translation_of) == (
        ("translation", original) if is_translation else ("decision", "")
    )
    assert not (is_translation and reading.problems)


def test_a_translation_is_published_with_its_originals_status_and_privacy(repo, read):
    files = {
        "0004-x": "# Old\n\nStatus: superseded by [5](0005-y.md)",
        "0004-x.ja": "# 旧\n\nStatus: accepted\n\n本文 [English](0004-x.md) [zqsecret](0006-z.ja.md)",
        "0005-y": "# New\n\nStatus: accepted",
        "0005-y.ja": "# 新\n\nSupersedes [4](0004-x.ja.md)",
        "0006-z": "---\nprivate: true\n---\n# Z",
        "0006-z.ja": "# zqsecret",
    }
    repo.write({f"adr/{name}.md": text for name, text in files.items()}).configure({"format": "adr"}).build()
    reading = read(format="adr")
    assert reading.groups == {"Decisions": ["0004-x", "0005-y"], "Translations": ["0004-x.ja", "0005-y.ja"]}
    assert (reading.successors, reading.problems) == ({"0004-x": "0005-y"}, [])
    page = repo.page("kb/decisions/0004-x.ja/")
    assert "本文" in text_of(page.article) and "replaced by New" in text_of(page.select_one(".rb-banner"))
    assert page.select(".rb-facts a[href='../0004-x/']")
    assert text_of(repo.page("kb/decisions/0004-x/").select_one(".rb-facts a[href='../0004-x.ja/']")) == "ja"
    assert files_with(repo.site, "zqsecret") == dead_links(repo.site) == []


def test_init_makes_a_site_of_a_repository_that_is_there_for_its_records(repo):
    repo.write(CODE | {f"{topic}/00{number}-a.md": RECORD for topic in ("api", "ops") for number in (1, 2)})
    assert "no .rebasely/ was started" in repo.cli("init").stdout
    repo.build()
    assert text_of(repo.page("kb/decisions/ops/002-a/").h1) == "A"


def test_mv_renames_the_translations_too(repo):
    links = "\n[a](1-a.md) [b](1-a.ja.md) [c](fr/1-a.md) [[1-a.ja]]\n"
    files = {"1-a": RECORD + links, "1-a.ja": f"# 1. あ\n{links}", "fr/1-a": RECORD, "2-b": RECORD + links}
    repo.write({f"adr/{name}.md": text for name, text in files.items()}).configure({"format": "adr"})
    result = repo.cli("mv", "adr/1-a.md", "adr/3-c.md")
    assert (result.code, result.stderr) == (0, "")
    texts = {
        path.relative_to(repo.root / "adr").as_posix(): path.read_text()
        for path in repo.root.glob("adr/**/*.md")
    }
    assert texts == {
        f"{name}.md".replace("1-a", "3-c"): text.replace("1-a", "3-c").replace("# 1.", "# 3.")
        for name, text in files.items()
    }


def test_mv_publishes_no_translation_of_a_private_record(repo):
    files = {"1-a": RECORD, "1-a.ja": RECORD, "2-b": f"---\nprivate: true\n---\n{RECORD}", "2-b.ja": RECORD}
    repo.write({f"adr/{name}.md": text for name, text in files.items()}).configure({"format": "adr"})
    assert "Move `1-a.ja` too" in repo.cli("mv", "1-a", "old/").output
    assert "would be published" in repo.cli("mv", "2-b", "old/").output
    assert "redirect" not in repo.cli("mv", "2-b", "2-d").output and (repo.root / "adr/2-d.ja.md").exists()
