"""Pages that are checked where they lie, and `describes` outside .rebasely/."""

import json

import pytest
import yaml

from helpers import places
from serving import serving

PAGE = "---\ntitle: Zebra\ndescribes: [src/retry.py]\n---\n# Zebra\n\nIt tries `LIMIT` times, which is 3.\n"


@pytest.fixture
def shop(repo):
    return repo.write({"src/retry.py": "LIMIT = 3\n", "src/gone.py": "GONE = 1\n"})


def change_code(repo):
    repo.git("switch", "--quiet", "--create", "work")
    repo.write({"src/retry.py": "LIMIT = 5\n", "src/gone.py": None}).commit(day="2026-02-01")


def as_json(repo, *arguments):
    return json.loads(repo.cli(*arguments, "--format", "json").stdout)


@pytest.mark.parametrize(
    ("path", "options", "has_notes"),
    [
        ("guide/zebra.mdx", {"also_check": ["guide"]}, True),
        ("guide/zebra.md", {"also_check": ["guide/*.md"]}, False),
        ("docs/zebra.md", {}, True),
    ],
)
def test_a_page_that_describes_code_is_treated_as_a_note(shop, path, options, has_notes):
    if has_notes:
        shop.note("intro")
    shop.write({path: PAGE}).configure(options).commit()
    change_code(shop)
    result = shop.cli("check")
    assert result.code == 1
    assert f"{path}:3: warning[stale]" in result.output
    (record,) = as_json(shop, "review", path)["notes"]
    assert (record["path"], record["passages"][0]["line"]) == (path, 7)
    assert [note["path"] for note in as_json(shop, "context", "src/retry.py")["context"][0]["notes"]] == [
        path
    ]
    (base,) = as_json(shop, "diff", "--base", "main")["bases"]
    assert [note["path"] for note in (*base["untouched_concepts"], *base["stale_notes"])] == [path, path]
    assert shop.cli("review", path, "--ok").code == 0
    shop.commit(day="2026-02-02")
    assert shop.cli("check").code == 0


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("wiki/zebra.md", {"format": "notes", "root": "wiki"}),
        ("wiki/zebra.md", {"bases": [{"root": "wiki", "format": "notes"}]}),
        ("doc/adr/0001-zebra.md", {"format": "adr"}),
        ("doc/adr/0001-zebra.md", {"format": "adr", "root": "doc/adr"}),
        (".wiki/pages/zebra.md", {"format": "based"}),
    ],
)
def test_describes_works_in_every_format(shop, path, options):
    shop.write({path: PAGE.replace("title", "status: accepted\ntitle")}).configure(options).commit()
    assert shop.findings("stale", "describes", **options) == []
    change_code(shop)
    (record,) = as_json(shop, "review")["notes"]
    assert as_json(shop, "review", record["id"])["notes"][0]["passages"][0]["line"] == 8
    (context,) = as_json(shop, "context", "src/retry.py")["context"]
    assert [note["id"] for note in (*context["notes"], *context["decisions"])] == [record["id"]]
    assert len(as_json(shop, "diff", "--base", "main")["bases"][0]["untouched_concepts"]) == 1


def test_nothing_of_a_checked_page_is_published(shop):
    text = PAGE + "\nSee `src/gone.py`, [[intro]] and [[nothing]].\n"
    shop.note("intro").write({"guide/zebra.md": text, "docs/index.md": "# Home\n\n[x](../src/gone.py)\n"})
    options = {"also_check": ["guide", "docs", "zebra.md"], "compare_to": "main"}
    shop.configure(options).commit()
    change_code(shop)
    log = shop.build("--clean").output
    assert "guide/zebra.md:9: warning[dead-reference]" in log
    assert "docs/index.md:3: warning[dead-reference]" in log
    assert "missing-file" not in log
    assert shop.cli("export", "out").code == 0
    files = [path for folder in ("site", "out") for path in (shop.root / folder).rglob("*") if path.is_file()]
    ours = (path for path in files if "assets" not in path.parts)
    assert [
        path for path in ours if any(word in path.read_bytes().lower() for word in (b"zebra", b"dead-ref"))
    ] == []


def test_a_private_page_is_checked_but_named_in_no_answer(shop):
    shop.write({"zebra.md": PAGE.replace("title", "private: true\ntitle")})
    shop.configure({"also_check": ["*.md"]}).commit()
    change_code(shop)
    assert "warning[stale]" in shop.cli("check").output
    assert "zebra" not in (shop.cli("context", "src").output + shop.cli("diff", "--base", "main").output)


def test_a_repository_needs_no_notes(shop):
    shop.write({"README.md": "# Shop\n"}).configure({"also_check": ["README.md"]}).commit()
    shop.build()
    assert not (shop.site / "kb").exists()
    for command in (["check"], ["kb", "list"], ["review"], ["export", "out"], ["check", "--root", "."]):
        assert shop.cli(*command).code == 0, command
    assert "init" in shop.cli("new", "guide", "Jobs").stderr


def test_what_matches_nothing_or_cannot_be_read_is_named_and_the_rest_is_checked(shop):
    pages = {
        "a.md": b"caf\xe9",
        "b.md": "See `src/gone.py`.",
        "c.md": "---\ndescribes: [src\n---\n",
        "d.md": "---\na: [\n---\n",
    }
    shop.write(pages).commit()
    change_code(shop)
    found = shop.findings(also_check=["*.md", "src/**", "!none.md"])
    assert [(rule, name) for rule, name, _ in places(found)] == [
        ("unreadable", "a.md"),
        ("dead-reference", "b.md"),
        ("unreadable", "c.md"),
        ("unmatched-pattern", "mkdocs.yml"),
    ]
    assert {finding.severity for finding in found} == {"warning"}


def test_a_pattern_that_matches_nothing_is_reported_at_its_line(shop):
    shop.write({"README.md": "# Shop\n"}).configure({"also_check": ["README.md", "doc/**"]}).commit()
    line = (shop.root / "mkdocs.yml").read_text().split("\n").index("    - doc/**") + 1
    assert f"mkdocs.yml:{line}: warning[unmatched-pattern]" in shop.cli("check").output


def test_a_symbolic_link_is_the_page_that_it_leads_to(shop):
    shop.write({"AGENTS.md": "See `src/gone.py`."})
    (shop.root / "CLAUDE.md").symlink_to("AGENTS.md")
    shop.commit()
    change_code(shop)
    assert places(shop.findings(also_check=["*.md"])) == [("dead-reference", "AGENTS.md", 1)]


def test_mv_mends_checked_pages_and_pages_of_every_suffix(shop):
    shop.git("remote", "add", "origin", "https://github.com/acme/shop")
    path = ".rebasely/kb/guides/intro.md"
    text = f"[[intro]] [a]({path}#top) `{path}` https://github.com/acme/shop/blob/main/{path}\n\n"
    example = f"```\n[a]({path})\n```\n"
    own = f"# Q\n\n[[intro]] [a](../{path})\n"
    shop.note("intro").write({"README.mdx": text + example, "docs/q.markdown": own})
    shop.configure({"also_check": ["README.mdx", "docs"]}).commit()
    assert shop.cli("mv", "intro", "start").code == 0
    assert (shop.root / "README.mdx").read_text() == text.replace("intro", "start") + example
    assert (shop.root / "docs/q.markdown").read_text() == own.replace("intro", "start")


def test_check_reads_the_links_of_the_sites_own_pages(shop):
    text = (
        '# Q\n\n[a](../src/none.py) [b](../src/retry.py) [c](../other-site/)\n\n[d](../src/no.py "embed")\n'
    )
    shop.note("intro").write({"docs/q.markdown": text}).configure().commit()
    found = [f for f in as_json(shop, "check")["findings"] if f["rule"] == "missing-file"]
    assert [(f["path"], f["line"], f["severity"]) for f in found] == [
        ("docs/q.markdown", 5, "warning"),
        ("docs/q.markdown", 3, "info"),
    ]


def test_a_served_page_shows_its_broken_link_until_it_is_mended(shop):
    shop.note("intro").write({"docs/index.md": "# Home\n\nSee [[later]].\n"}).configure().commit()
    with serving(shop) as server:
        server.wait("", present="`[[later]]` names no note")
        shop.note("later")
        server.wait("", absent="rb-notice")


def test_init_finds_the_docs(shop):
    pages = ("README.md", "AGENTS.md", "CHANGELOG.md", "guide/a.mdx", "guide/b.md", "vendor/x/README.md")
    shop.write(dict.fromkeys(pages, "See `src/gone.py`.\n")).commit()
    change_code(shop)
    assert (
        "Found 4 pages of docs, for `also_check`: README.md, AGENTS.md, 2 in guide/."
        in shop.cli("init").output
    )
    options = yaml.safe_load((shop.root / "mkdocs.yml").read_text())["plugins"][1]["rebasely"]
    assert options["also_check"] == ["README.md", "AGENTS.md", "guide/**"]
    assert shop.cli("check").output.count("warning[dead-reference]") == 4
    assert "also_check" not in shop.cli("init").output
