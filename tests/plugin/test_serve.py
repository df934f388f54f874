"""`mkdocs serve` follows every change, builds no more than it must, and recovers from every failure."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from serving import serving

A = "kb/guides/a/"
SYSTEM = ".rebasely/architecture/system.yaml"
TWO_PARTS = "components:\n  a: {kind: library, owns: [a.ts]}\n  b: {kind: library, owns: [b.ts]}\n"
PROBLEMS = "rb-banner--problems"


@pytest.mark.parametrize("config", [{}, {"docs_dir": ".rebasely"}], ids=["docs", "no docs"])
def test_no_edit_addition_or_deletion_makes_mkdocs_build(repo, config):
    repo.note("a").configure(**config).commit()
    with serving(repo) as server:
        repo.note("a", "Edited.")
        server.wait(A, "Edited.")
        repo.note("b", "A sentence on [[a]].")
        server.wait(A, "A sentence on")
        repo.write({".rebasely/kb/guides/b.md": None})
        server.wait(A, absent="A sentence on")
        assert server.fetch("kb/guides/b/")[0] == server.fetch("kb/guides/b.md")[0] == 404
        repo.write({SYSTEM: "components: {mail: {kind: external}}"})
        server.wait("architecture/components/mail", "mail")
        assert server.builds == 1
    assert repo.git("status", "--porcelain").split() == [
        "M",
        ".rebasely/kb/guides/a.md",
        "??",
        ".rebasely/architecture/",
    ]


def test_a_page_that_links_to_a_note_follows_it_without_a_build(repo):
    repo.note("a").write({"docs/index.md": "# Home\n\nRead [[a]] and [[b]].", "docs/draft.md": "[[a]]"})
    with serving(repo.configure(draft_docs="draft.md")) as server:
        repo.note("a", title="Renamed").note("b", title="Arrived")
        server.wait("", "Arrived</a>.")
        server.wait("search/search_index.json", "Read Renamed and Arrived.")
        assert server.get("draft/").count("mkdocs-draft-marker") == 1
        assert server.builds == 1
        repo.write({"docs/index.md": "# Home\n\nNow only [[a]]."})
        server.wait(A, "Now only")


def test_a_save_in_a_folder_of_decisions_within_docs_dir_needs_no_build_but_a_page_does(repo):
    record = "# 1. One\n\n## Status\n\nAccepted\n\n## Context\n\n{}\n"
    repo.write({"docs/adr/0001-one.md": record.format("Old."), "docs/index.md": "# Home"})
    with serving(repo.configure({"root": "docs/adr", "format": "adr"})) as server:
        repo.write({"docs/adr/0001-one.md": record.format("Fresh words.")})
        server.wait("llms-full.txt", "Fresh words.")
        assert server.builds == 1
        repo.write({"docs/new.md": "# A new page"})
        server.wait("new/", "A new page")


def test_a_list_of_tags_survives_a_change_to_a_link_on_its_page(repo):
    pages = {
        "docs/index.md": "# Home\n\n[[a]]\n\n<!-- material/tags -->",
        "docs/b.md": "---\ntags: [red]\n---\n# B",
    }
    with serving(repo.note("a").write(pages).configure(plugins=["tags", "rebasely"])) as server:
        repo.note("a", title="Renamed")
        server.wait("", "Renamed</a></p>")
        assert server.get("").count('id="tag:red"') == 1


def test_requests_during_saves_all_get_a_whole_page(repo):
    # MkDocs measures a file after it has opened it. The pause makes a save land between the two.
    slow = "import os, time\nsize = os.path.getsize\nos.path.getsize = lambda p: time.sleep(0.2) or size(p)\n"
    repo.note("a").note("b").write({"slow.py": slow}).configure(hooks=["slow.py"])
    with serving(repo) as server, ThreadPoolExecutor(4) as pool:
        urls = [A, "", "kb/guides/b/", "search/search_index.json"] * 5
        for number in range(8):
            answers = pool.map(server.fetch, urls)
            repo.note("a", f"Version {number}.")
            for status, body in answers:
                assert status == 200 and body.strip().endswith((b"</html>", b"}"))
        server.wait(A, "Version 7.")


def test_a_served_file_has_its_type_and_a_folder_redirects(repo):
    with serving(
        repo.note("a").write({"docs/a b.js": "1;", "docs/index.md": "# Home"}).configure()
    ) as server:
        for url, expected in {
            "a b.js": ("a%20b.js", "application/javascript"),
            "sitemap.xml.gz": ("sitemap.xml.gz", "application/gzip"),
            "llms.txt": ("llms.txt", "text/plain"),
            "kb/guides/a": (A, "text/html"),
        }.items():
            with server.open(url) as response:
                assert (
                    response.url.removeprefix(server.address),
                    response.headers["Content-Type"],
                ) == expected
                assert int(response.headers["Content-Length"]) == len(response.read())


def test_logs_ignored_files_and_swap_files_reload_nothing(repo):
    repo.note("a").write({".gitignore": "out/\n", "out/a.json": "", "serve.log": ""}).configure().commit()
    with serving(repo, log=repo.root / "serve.log") as server:
        repo.write({"out/a.json": "{}", "out/b/c.md": "# C", ".rebasely/kb/guides/.a.md.swp": "x"})
        repo.git("status")
        for _ in range(20):
            assert server.fetch(A)[0] == 200
        assert "Detected file changes" not in server.log
        repo.note("a", "Edited.")
        server.wait(A, "Edited.")


@pytest.mark.parametrize("flags", [[], ["--strict"], ["--clean"]])
def test_errors_show_and_go_without_stopping_the_server(repo, flags):
    with serving(repo.note("a").configure(), *flags) as server:
        repo.note("a", "[[gone]]")
        server.wait(A, "names no note")
        assert "error[missing-note]" in server.log
        repo.note("a")
        server.wait(A, absent=PROBLEMS)
        repo.write({".rebasely/kb/guides/a.md": "---\nid: [\n---\n"})
        server.wait(A, "not valid YAML")


def test_the_folder_may_come_go_and_move_and_code_is_watched_too(repo):
    repo.write({"a.ts": "import { b } from './b'; b();", "b.ts": "export const b = () => 1;"}).configure()
    with serving(repo) as server:
        assert "no .rebasely" in server.get("")
        repo.write({".duragit/architecture/system.yaml": TWO_PARTS})
        server.wait("architecture/", "undeclared-connection")
        (repo.root / ".duragit").rename(repo.root / ".rebasely")
        server.wait("architecture/", SYSTEM, absent=".duragit")
        repo.write({"a.ts": ""})
        server.wait("architecture/", absent="undeclared-connection")


def test_a_notice_goes_when_the_missing_file_is_added_or_the_setting_is_mended(repo):
    repo.note("a", "![x](/art/x.png)").note("b", "[x](/notes/x.txt)")
    system = (
        TWO_PARTS.replace("[a.ts]", "[a.ts], talks_to: [b]") + "  c: {kind: library, owns: [lib/c.sql]}\n"
    )
    code = {"a.ts": "import { b } from '@b'; b();", "b.ts": "export const b = () => 1;", "tsconfig.json": "{"}
    with serving(repo.write(code | {SYSTEM: system}).configure()) as server:
        for url, files in {
            A: {"art/x.png": b"image"},
            "kb/guides/b/": {"notes/x.txt": "text"},
            "architecture/components/c/": {"lib/c.sql": ""},
            "architecture/": {"tsconfig.json": '{"compilerOptions": {"paths": {"@b": ["./b.ts"]}}}'},
        }.items():
            server.wait(url, PROBLEMS)
            repo.write(files)
            server.wait(url, absent=PROBLEMS)


@pytest.mark.parametrize("is_worktree", [False, True])
def test_a_commit_brings_the_stale_banner(repo, is_worktree):
    repo.note("a", type="concept", describes=["a.sql"]).write({"a.sql": "1"}).configure().commit()
    if is_worktree:
        repo.git("worktree", "add", "../other")
        repo.root = repo.root.parent / "other"
    with serving(repo.write({"a.sql": "2"})) as server:
        assert "rb-banner--stale" not in server.get("kb/concepts/a/")
        repo.commit(day="2026-02-01")
        server.wait("kb/concepts/a/", "rb-banner--stale")


def test_it_follows_after_the_docs_folder_is_stashed_and_restored(repo):
    repo.configure(docs_dir=".rebasely").commit()
    with serving(repo.note("a")) as server:
        repo.git("stash", "-u")
        server.wait(A, "docs_dir", status=500)
        repo.git("stash", "pop")
        server.wait(A, "rb-body")
        repo.note("a", "Edited.")
        server.wait(A, "Edited.")


def test_the_other_bases_stand_while_one_is_missing_empty_or_mistyped(repo):
    repo.note("a", folder="api/.rebasely/kb").note("b", folder="web/.rebasely/kb")
    with serving(repo.configure({"bases": ["api", {"name": "web", "root": "wbe"}]})) as server:
        assert "wbe" in server.get(f"api/{A}") and server.fetch(f"api/{A}")[0] == 200
        repo.configure({"bases": ["api", "web"]})
        server.wait("web/kb/guides/b/", absent="rb-notice")
        repo.write({"web/.rebasely/kb/guides/b.md": None})
        server.wait(f"api/{A}", "holds nothing to publish")
        shutil.rmtree(repo.root / "web")
        server.wait("web/kb/guides/b/", "must name a folder", status=404)
        repo.note("a", "Edited.", folder="api/.rebasely/kb")
        server.wait(f"api/{A}", "Edited.")
        repo.note("b", folder="web/.rebasely/kb")
        server.wait("web/kb/guides/b/", absent="rb-notice")
    shutil.rmtree(repo.root / "web")
    assert repo.mkdocs("build").code == 1


def test_a_base_outside_the_repository_is_followed_from_when_it_appears(repo):
    with serving(repo.note("a").configure({"bases": [{"name": "own", "root": "."}, "../other"]})) as server:
        for text in ("First.", "Second."):
            repo.note("b", text, folder="../other/.rebasely/kb")
            server.wait("other/kb/guides/b/", text)


def test_findings_with_no_page_of_their_own_show_on_the_front_pages(repo):
    files = {SYSTEM: "components: {a: {kind: worker, owns: [a.ts]}}", "a.ts": "", "wrangler.jsonc": "{"}
    with serving(repo.note("a").write(files).configure(docs_dir=".rebasely")) as server:
        for url in ("", "kb/", "architecture/"):
            assert PROBLEMS in server.get(url) and "wrangler.jsonc:1" in server.get(url), url


def test_an_open_tab_says_what_is_wrong_and_comes_back_by_itself(repo, page, serve, complaints):
    system = "components:\n  mail: {kind: external, description: Sends letters}\n"
    repo.note("a", "The first words.").write({SYSTEM: system, "overrides/.keep": ""})
    config = {"theme": {"custom_dir": "overrides"}}
    note, header = (repo.root / ".rebasely/kb/guides/a.md").read_bytes(), "overrides/rebasely/sidebar.html"

    def shows(text):
        page.get_by_text(text).locator("visible=true").first.wait_for(timeout=60_000)

    with serving(repo.configure(**config).note("b")) as server:
        serve.addresses["live"] = server.address
        page.goto(f"{server.address}architecture/components/mail/")
        repo.write({SYSTEM: "components:\n  mail: {kind: external\n"})
        shows("system.yaml:2: error[unreadable]")
        repo.write({SYSTEM: system})
        shows("Sends letters")
        page.goto(server.address + A)
        settings = (repo.root / "mkdocs.yml").read_bytes()
        for broken, notice, mended in [
            ({".rebasely/kb/guides/a.md": None}, "404", {".rebasely/kb/guides/a.md": note}),
            (
                {"mkdocs.yml": settings.replace(b"- rebasely", b"- rebasely: {checks: {stale: eror}}")},
                "eror",
                {"mkdocs.yml": settings},
            ),
            ({"mkdocs.yml": b"site_name: ["}, "configuration file", {"mkdocs.yml": settings}),
            ({header: "{{ nothing.here }}"}, "sidebar.html", {header: None}),
            ({"overrides/main.html": "{% if %}"}, "main.html:1", {"overrides/main.html": None}),
        ]:
            repo.write(broken)
            shows(notice)
            repo.write(mended)
            shows("The first words.")
        page.close()
    complaints[:] = [each for each in complaints if not re.search("status of (404|500)", each)]


def test_a_folder_that_mkdocs_is_told_to_poll_is_built_once_for_each_save(repo):
    with serving(repo.note("a").configure(watch=[".rebasely"])) as server:
        repo.note("a", "Edited.")
        server.wait(A, "Edited.")
        assert server.builds == 2


def test_beside_static_i18n_a_save_shows_in_every_language(repo):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]
    repo.note("a").write({"docs/index.md": "# Home\n\n[[a]]", "docs/index.fr.md": "# Accueil\n\n[[a]]"})
    with serving(
        repo.configure(plugins=["search", "rebasely", {"i18n": {"languages": languages}}]), "--dirty"
    ) as server:
        repo.note("a", title="Renamed")
        for url in (A, "", "fr/"):
            server.wait(url, "Renamed")


def test_a_redirect_appears_with_the_note_that_it_leads_to(repo):
    redirects = {"redirects": {"redirect_maps": {"old.md": "kb/guides/b.md"}}}
    with serving(repo.note("a").configure(plugins=[redirects, "rebasely"])) as server:
        repo.note("b")
        server.wait("old/", "../kb/guides/b/")
