"""llms.txt, llms-full.txt, the copys and rebasely.json."""

import json
import shutil
from urllib.parse import unquote, urljoin, urlsplit

import jsonschema
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from helpers import Repo
from mkdocs_rebasely._check import run_checks
from mkdocs_rebasely._model.scope import Scope
from mkdocs_rebasely._pages.addresses import UrlStyle
from mkdocs_rebasely._pages.forge import Forge
from mkdocs_rebasely._pages.outline import Outline
from mkdocs_rebasely._pages.site import Site
from mkdocs_rebasely._read.load import load
from mkdocs_rebasely._read.site.options import parse_options
from mkdocs_rebasely._write.machine_readable import machine_readable_files

pytestmark = pytest.mark.slow


def files_of(repo, url="", style=UrlStyle.DIRECTORY, name="Test", description="", **options):
    options = parse_options(options, repo.root)
    knowledge = load(options)
    forges = {base: Forge.of(base) for base in knowledge.bases}
    site = Site(Outline(knowledge, options), run_checks(knowledge, options, Scope.ALL), forges)
    writers = machine_readable_files(site, name=name, description=description, url=url, style=style)
    files = {address: write() for address, write in writers.items()}
    assert list(files) == list(site.outline.machine_readable_addresses())
    return {address: content.decode() for address, content in files.items()}


def rendered(text):
    return BeautifulSoup(
        MarkdownIt("commonmark", {"html": False}).enable("table").render(text), "html.parser"
    )


def addresses_in(text):
    return [each.get("href") or each["src"] for each in rendered(text).select("a, img")]


def valid_model(files, folder=""):
    model = json.loads(files[f"{folder}rebasely.json"])
    # The schema leaves room for later fields, but must name all of today's.
    schema = json.loads(
        files[folder + model["$schema"]],
        object_hook=lambda each: each | {"additionalProperties": False} if "required" in each else each,
    )
    jsonschema.validate(model, schema, format_checker=jsonschema.FormatChecker())
    return model


def built_copy(sample, folder, seed):
    repo = Repo(shutil.copytree(sample.root, folder), git=False)
    result = repo.mkdocs("build", env={"PYTHONHASHSEED": seed})
    assert result.code == 0, result.output
    return repo.site


@pytest.fixture(scope="module")
def site(sample, tmp_path_factory):
    return built_copy(sample, tmp_path_factory.mktemp("first") / "one", "1")


@pytest.fixture(scope="module")
def published(site):
    paths = [*site.glob("llms*.txt"), *site.glob("rebasely*.json"), *site.rglob("*.md")]
    return {path.relative_to(site).as_posix(): path.read_text("utf-8") for path in paths}


def test_two_builds_of_one_commit_give_the_same_bytes(sample, site, tmp_path):
    other = built_copy(sample, tmp_path / "elsewhere" / "two", "2")
    first, second = (
        {path.relative_to(top): path.read_bytes() for path in top.rglob("*.*") if path.is_file()}
        for top in (site, other)
    )
    assert first.keys() == second.keys()
    # MkDocs dates its sitemap.
    assert [path for path in first if first[path] != second[path] and "sitemap" not in path.name] == []


def test_every_link_leads_to_something_in_the_site(site, published):
    model = json.loads(published["rebasely.json"])
    links = [
        (name, each) for name, text in published.items() if "json" not in name for each in addresses_in(text)
    ]
    links += [("", each["url"]) for part in ("notes", "components", "views", "flows") for each in model[part]]
    links += [
        ("", each) for note in model["notes"] for each in (note["markdown_url"], *addresses_in(note["text"]))
    ]
    local = {urljoin(name, href) for name, href in links if not href.startswith("https://")}
    assert len(local) > 50
    for address in local:
        path, _, anchor = unquote(address).lstrip("/").partition("#")
        assert (site / path / "index.html").is_file() or (site / path).is_file(), address
        assert not anchor or f'id="{anchor}"' in (site / path.removesuffix(".md") / "index.html").read_text(
            "utf-8"
        )


def test_a_copy_keeps_its_status_and_successors(published):
    copy = published["kb/decisions/0001-retry-in-the-queue.md"]
    assert copy.startswith("# 0001 Let the queue do the retrying\n\n> **Superseded**\n")
    assert "replaced by [0002 Sweep the ledger for due deliveries](0002-sweep-the-ledger.md)" in copy
    assert "In force today: [0003 Give each endpoint a mailbox](0003-a-mailbox-per-endpoint.md)" in copy
    assert "- **Status:** superseded\n" in copy


def test_a_copy_keeps_its_freshness_and_backlinks(published):
    copy = published["kb/concepts/retry-schedule.md"]
    assert "- **Freshness:** stale\n" in copy
    assert "Tune <the> *waits*: 2026-12-20 src/retry/index.ts" in rendered(copy).blockquote.get_text()
    assert "(https://github.com/example/doorknock/blob/main/src/retry/index.ts#L15-L26)" in copy
    assert "- **Freshness:** fresh\n" in published["kb/concepts/intake.md"]
    assert "- [Home](../../)" in published["kb/concepts/intake.md"].partition("## Linked from")[2]


def test_llms_txt_keeps_the_convention(published):
    text = published["llms.txt"]
    page = rendered(text)
    assert [each.name for each in page.find_all(recursive=False)] == [
        "h1",
        "blockquote",
        "p",
        *["h2", "ul"] * 6,
    ]
    assert text.startswith("# Test\n\n> Webhooks.\n")
    assert all(item.contents[0].name == "a" for item in page.select("li"))
    in_force, _, optional = text.partition("## Optional")
    assert "(kb/concepts/retry-schedule.md): Stale. " in in_force
    assert "(kb/decisions/0001" not in in_force and "(kb/decisions/0006" not in in_force
    assert "(kb/decisions/0001-retry-in-the-queue.md): Superseded by 0002" in optional
    assert addresses_in(text)[-1] == "llms-full.txt"
    assert {name for name in published if name.endswith(".md")} <= set(addresses_in(text))


def test_llms_full_txt_holds_everything_with_what_is_in_force_first(published):
    titles = [each.get_text() for each in rendered(published["llms-full.txt"]).select("h1")]
    assert {note["title"] for note in json.loads(published["rebasely.json"])["notes"]} < set(titles)
    assert {"Architecture", "View: intake", "Flow: Publishing an event", "Workflows"} < set(titles)
    assert [title[:4] for title in titles[-3:]] == ["0001", "0002", "0006"]


@pytest.mark.parametrize("title", ["Short", "長い題名" * 60, "<|>" * 80])
def test_llms_txt_stays_small_and_fair(repo, title):
    for number in range(1, 221):
        repo.note(
            f"{number:04}-d", type="decision", title=title, status="accepted" if number > 5 else "rejected"
        )
    repo.note("only-guide", "See [[0220-d]].")
    text = files_of(repo, url="https://example.com/docs", name=title * 9, description=title * 99)["llms.txt"]
    assert len(text.splitlines()) <= 200 and len(text.encode()) <= 24_000
    links = [each.removeprefix("https://example.com/docs/") for each in addresses_in(text)]
    assert len(links) > 20
    assert links[0] == "kb/decisions/0220-d.md"
    assert links[-3:] == ["kb/guides/only-guide.md", "rebasely.json", "llms-full.txt"]
    assert "0001-d" not in text


def test_the_model_is_whole_and_valid(published, site):
    model = valid_model(published)
    notes = {each["id"]: each for each in model["notes"]}
    first, stale = notes["0001-retry-in-the-queue"], notes["retry-schedule"]
    assert (first["superseded_by"], first["in_force_today"]) == (
        "0002-sweep-the-ledger",
        "0003-a-mailbox-per-endpoint",
    )
    assert (stale["state"], stale["changes"][0]["paths"]) == ("stale", ["src/retry/index.ts"])
    assert "mailboxes" in stale["backlinks"]
    assert {each["kind"] for each in stale["links"]} == {"note", "file", "image"}
    assert [len(model[part]) for part in ("notes", "views", "flows", "workflows")] == [17, 2, 3, 1]
    assert any(each["evidence"] for each in model["connections"])
    assert [each["rule"] for each in model["findings"]] == ["stale"]
    assert str(site.parent) not in published["rebasely.json"]


def test_a_broken_base_still_gives_a_valid_model_with_no_absolute_path(tmp_path):
    repo = Repo(tmp_path, git=False).write({".git": f"gitdir: {tmp_path}/gone\n"})
    repo.note("0001-a", "[[nothing]]", type="decision", superseded_by="0009-gone", owner=None)
    repo.note("code", type="concept", describes=["src/**"])
    repo.write(
        {"src/a.ts": "", ".rebasely/kb/guides/binary.md": b"\xff", ".rebasely/architecture/system.yaml": "["}
    )
    files = files_of(repo)
    assert "history-unavailable" in [each["rule"] for each in valid_model(files)["findings"]]
    assert str(tmp_path) not in "".join(files.values())
    assert "Its successor, `0009-gone`, does not exist." in files["kb/decisions/0001-a.md"]
    assert "- **Freshness:** unknown" in files["kb/concepts/code.md"]


@pytest.mark.parametrize(
    ("url", "style", "to_note", "to_component"),
    [
        ("", UrlStyle.HTML, "../../../web/kb/guides/ui.md", "../../architecture/components/core.html"),
        (
            "https://example.com/a/",
            UrlStyle.DIRECTORY,
            "https://example.com/a/book/web/kb/guides/ui.md",
            "https://example.com/a/book/api/architecture/components/core/",
        ),
    ],
)
def test_several_bases_share_one_set_of_files_under_the_prefix(repo, url, style, to_note, to_component):
    repo.note("calls", "See [[web/ui]].", folder="api/.rebasely/kb", component="core")
    repo.note("ui", folder="web/.rebasely/kb")
    repo.write({"api/.rebasely/architecture/system.yaml": "components: {core: {kind: external}}"})
    bases = [{"root": name, "name": name} for name in ("api", "web")]
    files = files_of(repo, url, style, prefix="book", bases=bases)
    assert addresses_in(files["book/api/kb/guides/calls.md"]) == [to_component, to_note]
    assert [each["id"] for each in valid_model(files, "book/")["notes"]] == ["api/calls", "web/ui"]
    listed = [
        urlsplit(urljoin("https://example.com/a/book/", each)).path
        for each in addresses_in(files["book/llms.txt"])
    ]
    assert "/a/book/web/kb/guides/ui.md" in listed
