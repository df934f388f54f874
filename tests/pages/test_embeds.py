"""Embeds of code, diagrams and sections, and links to symbols, flows and views."""

import json
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from crawl import dead_links
from helpers import Repo, places, text_of

FORGE = "https://example.com/a/b/blob/main"
SOURCE = """\
import { x } from "./x";

export class Box {
  put(item: string) {
    return `<b>${item}</b>`; // ``` not a fence
  }
}
export const UNSHOWN = 1;
"""
STORAGE = """\
Opening words.

## Limits

At most [[other|ten]] a day,[^why] as [above](#storage) says. ![A dot](dot.svg)

### Exceptions

None.

## Costs

Unembedded words.

[^why]: A reason.
"""
SYSTEM = (
    "components:\n  api: {kind: external, talks_to: [db]}\n  db: {kind: external}\n  far: {kind: external}\n"
)
EMBEDS = """\
[Putting](@src/box.ts#Box.put "embed")

- [One line](@src/box.ts#L1 "embed")

> [Settings](@config.yml 'embed')

[An upload](@.rebasely/architecture/flows/upload.yaml "embed")

[The core](@.rebasely/architecture/views/core.yaml "embed")

[Everything](@.rebasely/architecture/system.yaml "embed")

[The limits](@.rebasely/kb/concepts/storage.md#limits "embed")

![[0001-old]]

Plain: [symbol](@src/box.ts#Box), [flow](@.rebasely/architecture/flows/upload.yaml),
[view](@.rebasely/architecture/views/core.yaml) and [inline](@src/box.ts#UNSHOWN "embed").
"""


def fill(repo):
    repo.write(
        {
            "src/box.ts": SOURCE,
            "config.yml": "key: value\n",
            ".rebasely/architecture/system.yaml": SYSTEM,
            ".rebasely/architecture/views/core.yaml": "components: [api, db]\n",
            ".rebasely/architecture/flows/upload.yaml": "title: Upload\nsteps: [{from: api, to: db, label: save}]\n",
            ".rebasely/kb/concepts/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
            "docs/index.md": "# Home",
            "docs/more/page.md": "# Page\n\n" + EMBEDS.replace("@", "../../"),
        }
    )
    repo.note("storage", STORAGE, type="concept", describes=["src"]).note("other")
    repo.note("0001-old", "Old words.", type="decision", status="superseded", superseded_by="0002-new")
    repo.note("0002-new", type="decision").note("host", EMBEDS.replace("@", "../../../"))
    return repo.configure(repo_url="https://example.com/a/b")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = fill(Repo(tmp_path_factory.mktemp("embeds")))
    repo.commit()
    repo.build()
    assert repo.cli("export", "site/out").code == 0
    return repo


@pytest.fixture(params=["kb/guides/host/", "more/page/"])
def shown(built, request):
    return built.page(request.param).select_one("article")


def test_code_is_shown_by_symbol_lines_or_file(shown):
    symbol, line, file = shown.select(".rb-embed")[:3]
    assert symbol.pre.get_text() == "put(item: string) {\n  return `<b>${item}</b>`; // ``` not a fence\n}\n"
    assert text_of(symbol.p) == "Putting src/box.ts, lines 4–6" and symbol.select("pre span[class]")
    assert [each.a["href"] for each in (symbol, line, file)] == [
        f"{FORGE}/src/box.ts#L4-L6",
        f"{FORGE}/src/box.ts#L1",
        f"{FORGE}/config.yml",
    ]
    assert (line.parent.name, file.parent.name, text_of(file.pre)) == ("li", "blockquote", "key: value")
    assert "UNSHOWN" not in shown.get_text()


def test_a_key_and_a_symbol_that_is_defined_twice_are_shown_with_only_their_own_lines(repo):
    repo.write({"a.ts": "type User = {};\nfunction unshown() {}\nconst User = {\n};\n"})
    repo.write({"app.yml": "retry:\n  max: 3\n  unshown: 1\n"})
    text = '[User](../../../a.ts#User "embed")\n\n[Tries](../../../app.yml#retry.max "embed")'
    repo.note("host", text).configure().commit()
    repo.build()
    embed, key = repo.page("kb/guides/host/").select(".rb-embed")
    assert key.pre.get_text() == "max: 3\n"
    assert embed.pre.get_text() == "type User = {};\n\nconst User = {\n};\n"
    assert text_of(embed.p) == "User a.ts, lines 1, 3–4"


def test_a_flow_a_view_and_the_map_are_drawn_with_their_controls(shown):
    figures = shown.select(".rb-embed > .rb-diagram")
    assert [(each["data-type"], len(json.loads(each["data-graph"])["nodes"])) for each in figures] == [
        ("flow", 2),
        ("map", 2),
        ("map", 3),
    ]
    assert all(each.select_one(".rb-diagram__tools") for each in figures)


def test_a_section_keeps_its_own_links_and_status(shown):
    section, old = shown.select(".rb-embed")[-2:]
    assert (
        text_of(section)
        == "The limits Storage › Limits At most ten a day,[1] as above says. Exceptions None."
    )
    ends = [
        each["href"].rpartition("../")[2].removeprefix("kb/").removeprefix("guides/")
        for each in section.select("a")
    ]
    assert ends == [
        "concepts/storage/#limits",
        "other/",
        "concepts/storage/#fn1",
        "concepts/storage/#storage",
    ]
    assert not section.select("[id]")
    assert "Old words." in old.get_text() and old.select_one(".rb-embed__caption .rb-link--superseded")


def test_plain_links_lead_to_a_symbols_lines_and_to_pages(shown):
    links = next(each for each in shown.select("p") if each.get_text().startswith("Plain:")).select("a")
    assert [each["href"].rpartition("../")[2] for each in links] == [
        f"{FORGE}/src/box.ts#L3-L7",
        "architecture/flows/upload/",
        "architecture/views/core/",
        f"{FORGE}/src/box.ts#L8",
    ]


def test_every_link_is_alive_and_embeds_count_as_backlinks(built):
    assert dead_links(built.site) == []
    backlinks = built.page("kb/concepts/storage/").select(".rb-backlinks li > a")
    showing = built.page("architecture/flows/upload/").select("#shown-in + ul a")
    assert [text_of(each) for each in backlinks] == [text_of(each) for each in showing] == ["Host", "Page"]


@pytest.mark.parametrize("path", ["out/kb/guides/host.md", "out/more/page.md", "kb/guides/host.md"])
def test_markdown_holds_the_same(built, path):
    page = BeautifulSoup(MarkdownIt().render((built.site / path).read_text()), "html.parser")
    assert page.select_one("code.language-ts").get_text().endswith("// ``` not a fence\n}\n")
    assert page.select_one("li code.language-ts") and page.select_one("blockquote code.language-yaml")
    assert len(page.select("code.language-mermaid")) == (3 if path.startswith("out/") else 0)
    assert "api → db: save" in page.get_text() and "Unembedded" not in page.get_text()
    assert "At most ten a day" in page.select("blockquote")[-2].get_text()
    assert f"{FORGE}/src/box.ts#L3-L7" in [each["href"] for each in page.select("a")]


@pytest.mark.parametrize(
    ("target", "files", "rule", "level"),
    [
        ("src/a.ts#gone", {"src/a.ts": "export const SECRET = 1;"}, "missing-symbol", "warning"),
        ("a.txt#name", {"a.txt": "SECRET"}, "missing-symbol", "warning"),
        ("a.txt#L2-L9", {"a.txt": "SECRET\nSECRET\n"}, "missing-file", "warning"),
        ("a.env", {"a.env": "SECRET", ".gitignore": "site/\n*.env\n"}, "missing-file", "warning"),
        ("../outside.txt", {"../outside.txt": "SECRET"}, "missing-file", "warning"),
        (".git/SECRET.txt", {".git/SECRET.txt": "SECRET"}, "missing-file", "warning"),
        ("a.bin", {"a.bin": b"SECRET\0\xff"}, "unreadable", "warning"),
        ("a.txt", {"a.txt": "SECRET\n" * 501}, "limit", "warning"),
        ("a.txt#L1", {"a.txt": "SECRET\n" * 400_000}, "limit", "warning"),
        ("src", {"src/a.ts": "SECRET"}, "missing-file", "warning"),
    ],
)
def test_what_may_not_be_shown_is_a_finding_and_stays_unpublished(repo, target, files, rule, level):
    repo.write(files | {"docs/index.md": f'# Home\n\n[x](../{target} "embed")\n'})
    repo.note("host", f'[x](../../../{target} "embed")').configure().git("add", "--all")
    found = json.loads(repo.cli("check", "--format", "json").stdout)["findings"]
    assert [(each["rule"], each["path"], each["line"]) for each in found if each["severity"] == level] == [
        (rule, ".rebasely/kb/guides/host.md", 8),
        (rule, "docs/index.md", 3),
    ]
    assert repo.cli("export", "site").code == 0
    texts = "".join(each.read_text() for each in repo.site.rglob("*.md"))
    assert "SECRET" not in texts.replace("SECRET.txt", "")


def test_a_link_that_leaves_the_repository_is_not_followed(repo, tmp_path):
    (tmp_path / "outside.txt").write_text("SECRET")
    (repo.root / "a.txt").symlink_to(tmp_path / "outside.txt")
    repo.note("host", '[x](/a.txt "embed")').configure().build("--clean")
    assert not any(b"SECRET" in each.read_bytes() for each in repo.site.rglob("*") if each.is_file())


def test_a_missing_symbol_in_a_plain_link_is_a_notice(repo):
    repo.write({"a.ts": "export function retry() {}", "README.md": "# A"})
    (finding,) = repo.note("host", "[a](/a.ts#retri) [b](/README.md#a)").findings("missing-symbol")
    assert (finding.severity, finding.hint) == ("info", "Did you mean `retry`?")


@pytest.mark.parametrize(
    ("chain", "refused"),
    [("aa", "a"), ("aba", "ab"), ("abcd", ""), ("abcde", "a"), ("abcdefa", "abcdef")],
)
def test_embeds_nest_three_deep_and_never_loop(repo, chain, refused):
    repo.note(chain[-1])
    for name, following in pairwise(chain):
        repo.note(name, f'[x]({following}.md "embed")')
    assert places(repo.findings()) == [("limit", f"{each}.md", 8) for each in refused]
    assert repo.cli("export", "site").code == 0


def test_what_is_nested_counts_towards_the_limit(repo):
    repo.note("a", "![[b]]").note("b", "![[c]]\n\n" * 100).note("c", "![[d]]\n\n" * 200).note("d")
    found = repo.findings("limit")
    assert {each.severity for each in found} == {"info"}
    assert {each.path[-4:] for each in found} == {"a.md", "b.md"}


def test_an_escaped_mark_keeps_a_link_a_link(repo):
    assert not repo.note("a", "\\![[a]]\n\nWow![[a]]").knowledge().bases[0].notes[0].body.embeds
