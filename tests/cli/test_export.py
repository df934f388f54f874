"""`export`."""

import json
import os
from urllib.parse import unquote, urljoin

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from helpers import PROGRAMS, Repo
from mkdocs_rebasely._cli import main

MANIFEST = ".rebasely-export.json"
NOTE = "kb/guides/setup.md"


def export(repo, folder, *flags):
    config = repo.root / "mkdocs.yml"
    source = ["-f", str(config)] if config.exists() else ["--root", str(repo.root)]
    return CliRunner().invoke(main, ["export", str(folder), *source, *flags], catch_exceptions=False)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def exported(repo, folder):
    result = export(repo, folder)
    assert result.exit_code == 0, result.output
    return {name: content.decode(errors="replace") for name, content in contents(folder).items()}


def build_with_zensical(folder):
    """Its pages, once it and we have found every link and anchor alive."""
    host = Repo(folder.parent, git=False).write(
        {"mkdocs.yml": f"site_name: Host\ndocs_dir: {folder.name}\nplugins: [search, gh-admonitions]\n"}
    )
    result = host.run(PROGRAMS / "zensical", "build", "--strict")
    assert result.code == 0 and "No issues found" in result.output, result.output
    pages = {
        name.removesuffix("index.html"): BeautifulSoup(
            html[html.index(b"<article") : html.index(b"</article>")], "html.parser"
        )
        for name, html in contents(host.site).items()
        if name.endswith("index.html")
    }
    for address, page in pages.items():
        for href in (each.get("href") or each["src"] for each in page.select("a[href], img")):
            path, _, anchor = unquote(urljoin(f"/{address}", href)).lstrip("/").partition("#")
            if not href.startswith("https://"):
                assert pages[path].find(id=anchor) if anchor else (host.site / path).exists(), (address, href)
    return pages


@pytest.fixture
def out(tmp_path):
    return tmp_path / "host" / "out"


@pytest.fixture
def small(repo):
    return repo.note("setup").note("other")


def test_zensical_builds_the_samples_export(sample, out):
    files = exported(sample, out)
    pages = build_with_zensical(out)
    assert len(pages) == sum(name.endswith(".md") for name in files) == 45
    assert all(text.strip().count("\n") > 1 for text in files.values())
    assert files["index.md"] == "# Home\n\nStart at [Accepting an event](kb/concepts/intake.md).\n"
    assert "In force today: 0003" in pages["kb/decisions/0001-retry-in-the-queue/"].blockquote.get_text()
    stale = pages["kb/concepts/retry-schedule/"]
    assert "Tune <the> *waits*" in stale.blockquote.get_text()
    assert stale.img and stale.table and stale.select(".footnote")
    assert "Mailboxes" in stale.find(id="linked-from").find_next("ul").get_text()
    assert pages["kb/guides/local-development/"].select(".admonition.tip")
    assert len(pages["kb/decisions/"].select("tbody tr")) == 6
    assert "The retry schedule" in pages["kb/health/"].find(id="stale-notes").find_next("ul").get_text()
    drawn = ("", "components/api/", "views/intake/", "flows/publish/")
    assert all(
        pages[each].select(".mermaid") for each in ("workflows/", *(f"architecture/{each}" for each in drawn))
    )


def test_awkward_text_in_several_bases_stays_text_and_linked(repo, out):
    text = "<img src=x onerror=f()> | *a* [b](d) {: onclick=f() }"
    folder = "api/.rebasely/kb"
    repo.note(
        "odd",
        "## Reads & writes\n## 概要\n## A\n## A\n\n[[#a-1]]\n\n<script>f()</script>",
        folder=folder,
        owner=text,
        title=f"`{text}`",
    )
    for number in range(13):
        repo.note(
            f"n{number}",
            "[[api/odd#概要]] [[api/odd#reads--writes]] <b onclick=f()>",
            folder="web/.rebasely/kb",
        )
    repo.commit()
    component = {"kind": "external", "description": text, "talks_to": [{"to": "b", "via": text}]}
    flow = {"title": text, "description": text, "steps": [{"from": text, "to": "b", "label": text}]}
    repo.write(
        {
            "api/.rebasely/architecture/system.yaml": json.dumps(
                {"components": {text: component, "b": {"kind": "external"}}}
            ),
            "api/.rebasely/architecture/flows/f.yaml": json.dumps(flow),
            "api/.rebasely/architecture/views/v.yaml": json.dumps(
                {"description": text, "components": [text]}
            ),
            "api/.rebasely/workflows/w.yml": json.dumps(
                {"name": text, "on": text, "jobs": {"j": {"name": text}}}
            ),
        }
    )
    bases = [{"root": name, "name": name} for name in ("api", "web")]
    repo.configure({"bases": bases, "prefix": "book", "compare_to": "main"}, docs_dir="api/.rebasely")
    exported(repo, out)
    pages = build_with_zensical(out)
    assert not any(page.select("img, script, em, [onclick]") for page in pages.values())
    assert pages["book/api/kb/guides/odd/"].h1.get_text().startswith(text)
    assert len(pages["book/api/kb/guides/odd/backlinks/"].select("li")) == 13
    assert text in pages["book/api/changes/"].get_text() and pages["book/api/changes/"].select(".mermaid")
    assert {"api", "web"} < {each.get_text() for each in pages["book/kb/"].select("a")}
    assert pages[""].find("a", href="book/api/architecture/")


def test_the_sites_own_pages_come_along(small, out, tmp_path):
    page = '---\ntitle: T\n---\n=== "[[setup]]"\n\n    [[setup|Go]] `[[setup]]` [[no]] <b>![i](i.png)</b>\n'
    small.write(
        {"docs/README.md": "[[other]]", "docs/a/b.md": page, "docs/a/i.png": b"\x89", "docs/llms.txt": "x"}
    )
    small.write({"docs/private.md": "x", "docs/.hidden": "x"}).configure(exclude_docs="private.md")
    (tmp_path / "outside.txt").write_text("x")
    (small.root / "docs/leak.txt").symlink_to(tmp_path / "outside.txt")
    files = exported(small, out)
    assert {name for name in files if not name.startswith("kb/")} == {
        MANIFEST,
        "README.md",
        "a/b.md",
        "a/i.png",
        "llms.txt",
    }
    assert files["a/b.md"] == page.replace("[[setup|Go]]", f"[Go](../{NOTE})").replace(
        "[[setup]]", f"[Setup](../{NOTE})", 1
    )
    assert "[T](../../a/b.md)" in files[NOTE] and "(../../README.md)" in files["kb/guides/other.md"]


@pytest.mark.parametrize("folder", ["docs", "docs/export", "out"])
def test_a_second_export_changes_nothing(small, folder):
    small.note("setup", "`[[other]]`").write({"docs/index.md": "[[setup]]"}).configure()
    first = exported(small, small.root / folder)
    assert ": 0 written" in export(small, small.root / folder).output
    assert exported(small, small.root / folder) == first
    assert (small.root / "docs/index.md").read_text() == "[[setup]]"


def test_an_error_stops_it_unless_errors_are_let_through(small, out):
    small.note("setup", "See [[nothing]].")
    result = export(small, out)
    assert (result.exit_code, out.exists()) == (1, False)
    assert "error[missing-note]" in result.output
    note = exported(small.configure({"fail_on_error": False}), out)[NOTE]
    assert "**1 problem to fix**" in note and "See nothing (missing)." in note


def test_a_page_of_the_users_at_one_of_our_addresses_is_a_clash(small, out):
    result = export(small.write({"docs/kb/README.md": "# Mine"}).configure(), out)
    assert result.exit_code == 1 and "url-clash" in result.output


def test_it_removes_its_own_outdated_files_and_no_others(small, out):
    exported(small.note("0001-a", type="decision"), out)
    (out / "mine.md").write_text("mine")
    (out / "kb/guides/other.md").write_text("edited")
    small.write({".rebasely/kb/guides/other.md": None, ".rebasely/kb/decisions/0001-a.md": None})
    files = exported(small.note("setup", "New text."), out)
    assert (files["mine.md"], files["kb/guides/other.md"]) == ("mine", "edited")
    assert "New text." in files[NOTE] and not (out / "kb/decisions").exists()


def test_turned_line_ends_are_no_edit(small, out):
    exported(small, out)
    for name, content in contents(out).items():
        (out / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert "New text." in exported(small.note("setup", "New text."), out)[NOTE]


def test_a_file_equal_to_ours_is_ours(small, out):
    first = exported(small, out)
    (out / MANIFEST).unlink()
    assert exported(small, out) == first


def replace_with_link(path, target):
    path.rename(target)
    path.symlink_to(target)


@pytest.mark.parametrize(
    ("meddle", "reason"),
    [
        (lambda out: (out / NOTE).write_text("mine"), f"{NOTE} was changed since the export"),
        (lambda out: (out / "kb/guides/new.md").write_text("mine"), "kb/guides/new.md is not from an export"),
        (lambda out: (out / "kb/guides/new.md").mkdir(), "kb/guides/new.md is not from an export"),
        (
            lambda out: (out / "kb/guides/new.md").symlink_to(out.parent / "absent"),
            "new.md is not from an export",
        ),
        (lambda out: replace_with_link(out / NOTE, out.parent / "real.md"), f"{NOTE} was changed"),
        (lambda out: replace_with_link(out / "kb", out.parent / "real"), "kb is a symbolic link"),
        (
            lambda out: replace_with_link(out / MANIFEST, out.parent / "real"),
            "is not the list of an export's files",
        ),
        (lambda out: (out / MANIFEST).write_text("<<<<<<< HEAD"), "is not the list of an export's files"),
    ],
)
def test_it_refuses_before_it_touches_anything(small, out, meddle, reason):
    exported(small, out)
    small.note("new").note("setup", "New text.").write({".rebasely/kb/guides/other.md": None})
    meddle(out)
    before = contents(out.parent)
    result = export(small, out)
    assert result.exit_code == 2 and reason in result.output
    assert contents(out.parent) == before


def test_nothing_outside_the_folder_is_touched(small, out):
    exported(small, out)
    manifest, outside = json.loads((out / MANIFEST).read_text()), out.parent / "setup.md"
    os.link(out / NOTE, outside)
    before = outside.read_bytes()
    (out / "up").symlink_to(out.parent)
    names = ("../setup.md", str(outside), "up/setup.md", "kb/../../setup.md", "", ".", "a\0")
    manifest["files"] |= dict.fromkeys(names, manifest["files"][NOTE])
    (out / MANIFEST).write_text(json.dumps(manifest))
    assert export(small.note("setup", "New text."), out).exit_code == 0
    assert outside.read_bytes() == before


def test_a_folder_that_cannot_be_made_gets_a_message(small):
    result = export(small, small.root / ".gitignore" / "out")
    assert result.exit_code == 2 and ".gitignore/out can't be written: Not a directory" in result.output


def test_the_knowledge_base_is_no_place_for_its_export_unless_git_ignores_it(small):
    result = export(small, small.root / ".rebasely/kb/out")
    assert result.exit_code == 2 and "inside the knowledge base" in result.output
    assert NOTE in exported(small.write({".gitignore": "out/"}), small.root / ".rebasely/kb/out")


def test_two_exports_of_one_commit_give_the_same_bytes(sample, tmp_path):
    for seed in "12":
        sample.git("clone", "--quiet", ".", str(tmp_path / seed / "clone"))
        clone = Repo(tmp_path / seed / "clone", git=False)
        assert clone.cli("export", "../out", env={"PYTHONHASHSEED": seed}).code == 0
    assert contents(tmp_path / "1/out") == contents(tmp_path / "2/out")
