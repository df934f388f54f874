"""What the pages of a small, sound knowledge base say."""

import json

import pytest

from helpers import Repo, text_of

FORGE = "https://github.com/acme/app"
PNG = b"\x89PNG\r\n\x1a\n"
SYSTEM = """
components:
  api:
    kind: worker
    description: Returns Promise<Blob> for <repo>.
    owns: [src/**]
    talks_to: [{ to: blobs, via: r2 }]
  blobs: { kind: r2-bucket, binding: BLOBS }
"""
DOCS = """
# Welcome

Start with [[storage]], or [[storage#limits|its limits]]. Not `[[storage]]`, nor [[nothing]].

!!! note
    Why: [[0001-disk]].

| a |
|---|
| [[setup\\|how]] |

[A plain link](kb/concepts/storage.md#limits)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("pages"))
    repo.note(
        "storage",
        "Uploads stream. [code](../../../src/put.ts#L1) [all](/src) ![d](../../../img/d.png)\n\n## Limits\n\n"
        "```mermaid\ngraph LR\n  zebra --> b\n```",
        type="concept",
        component="api",
        describes=["src/**", "!src/gen"],
        reviewed="2026-01-01",
    )
    repo.note(
        "setup", "First this. Then read [[storage]] with *care*, e.g. twice. Last that, and [[0001-disk]]."
    )
    repo.note("relative", "See [the note](../concepts/storage.md).")
    repo.note("0001-disk", type="decision", status="superseded", superseded_by="0002-kv")
    repo.note("0002-kv", type="decision", status="Superseded", superseded_by="0010-r2")
    repo.note("0010-r2", type="decision", owner="storage-team")
    repo.write(
        {
            ".rebasely/kb/index.md": "# Start here\n\n- [[storage]]\n",
            ".rebasely/architecture/system.yaml": SYSTEM,
            ".rebasely/architecture/views/write.yaml": "description: Writes.\ncomponents: [api, blobs]",
            ".rebasely/architecture/flows/upload.yaml": "title: An upload\nsteps: [{from: api, to: blobs, label: put}]",
            "wrangler.toml": '[[r2_buckets]]\nbinding = "BLOBS"\n',
            "src/put.ts": "export const put = (env) => env.BLOBS.put();\n",
            "src/other.ts": "",
            "img/d.png": PNG,
            "docs/index.md": DOCS,
        }
    )
    repo.configure(
        {"checks": {"stale": "info"}},
        repo_url=FORGE,
        edit_uri="edit/release/1.x/docs/",
        site_url="https://example.com/team/app/",
        theme={"features": ["content.action.edit"]},
        markdown_extensions=["admonition"],
        validation={"anchors": "warn"},
    )
    repo.commit(day="2026-01-10")
    repo.sha = repo.write({"src/other.ts": "// changed"}).commit("Tune <b>uploads</b>", day="2026-02-03")
    repo.log = repo.build().output
    return repo


def links(element):
    return {text_of(each): each["href"] for each in element.select("a[href]")}


def facts(page):
    return {text_of(each.dt): each.dd for each in page.select(".rb-facts > div")}


def test_the_header_of_a_concept(site):
    page = site.page("kb/concepts/storage/")
    header = text_of(page.select_one(".rb-facts"))
    assert all(each in header for each in ("Concept", "platform", "api", "!src/gen"))
    assert {"2026-01-01", "2026-01-10"} <= {each["datetime"] for each in page.select(".rb-facts time")}
    found = links(page.select_one(".rb-facts"))
    assert (found["api"], found["src/**"]) == (
        "../../../architecture/components/api/",
        f"{FORGE}/tree/release/1.x/src",
    )


def test_relative_links_go_to_the_forge_and_images_are_copied(site):
    body = site.page("kb/concepts/storage/").select_one(".rb-body")
    assert links(body) == {
        "code": f"{FORGE}/blob/release/1.x/src/put.ts#L1",
        "all": f"{FORGE}/tree/release/1.x/src",
    }
    assert (site.site / "kb/concepts/storage" / body.img["src"]).read_bytes() == PNG


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("kb/", "kb/index.md"),
        ("kb/concepts/storage/", "kb/concepts/storage.md"),
        ("architecture/", "architecture/system.yaml"),
        ("architecture/components/api/", "architecture/system.yaml"),
        ("architecture/views/write/", "architecture/views/write.yaml"),
        ("architecture/flows/upload/", "architecture/flows/upload.yaml"),
    ],
)
def test_the_edit_button_opens_the_real_file(site, url, source):
    assert [each["href"] for each in site.page(url).select("a[rel=edit]")] == [
        f"{FORGE}/edit/release/1.x/.rebasely/{source}"
    ]


def test_each_backlink_quotes_its_sentence(site):
    (sidebar,) = site.page("kb/concepts/storage/").select(".rb-backlinks")
    assert {each.a["href"]: text_of(each.p) for each in sidebar.select("li") if each.p}.items() >= {
        "../../guides/setup/": "Then read Storage with care, e.g. twice.",
        "../../guides/relative/": "See the note.",
        "../../../": "Start with Storage, or its limits.",
    }.items()


def test_ordinary_pages_link_to_notes(site):
    article = site.page("").article
    article.select_one("a[rel=edit]").decompose()
    assert links(article) == {
        "Storage": "kb/concepts/storage/",
        "its limits": "kb/concepts/storage/#limits",
        "0001 disk": "kb/decisions/0001-disk/",
        "how": "kb/guides/setup/",
        "A plain link": "kb/concepts/storage/#limits",
    }
    assert "Not [[storage]], nor [[nothing]]." in text_of(article)
    assert "docs/index.md:3: info[missing-note]" in site.log
    assert "Welcome" in links(site.page("kb/decisions/0001-disk/").select_one(".rb-backlinks"))


def test_a_banner_names_the_successor_and_the_decision_in_force(site):
    def banner(id):
        return site.page(f"kb/decisions/{id}/").select_one(".rb-banner--superseded")

    assert list(links(banner("0001-disk")).values()) == ["../0002-kv/", "../0010-r2/"]
    assert list(links(banner("0002-kv")).values()) == ["../0010-r2/"]
    assert banner("0010-r2") is None
    assert list(links(facts(site.page("kb/decisions/0010-r2/"))["Replaces"]).values()) == ["../0002-kv/"]


def test_a_link_to_a_superseded_decision_is_marked(site):
    marked = site.page("kb/guides/setup/").select(".rb-body .rb-link--superseded")
    assert [each["href"] for each in marked] == ["../../decisions/0001-disk/"]


def test_the_decision_log(site):
    rows = [text_of(row).lower() for row in site.page("kb/decisions/").select(".rb-table tbody tr")]
    expected = [
        ("0001", "superseded", "platform", "kv"),
        ("0002", "superseded", "r2"),
        ("0010", "accepted", "storage-team"),
    ]
    assert all(word in row for row, words in zip(rows, expected, strict=True) for word in words)


def test_a_stale_concept_says_what_changed_and_how_to_clear_it(site):
    banner = site.page("kb/concepts/storage/").select_one(".rb-banner--stale")
    assert links(banner)[site.sha[:7]] == f"{FORGE}/commit/{site.sha}"
    assert all(
        each in text_of(banner) for each in ("Tune <b>uploads</b>", "src/other.ts", "platform", "reviewed")
    )
    assert "stale" in text_of(site.page("kb/concepts/").select_one(".rb-table tbody")).lower()


def test_the_health_page(site):
    article = site.page("kb/health/").article
    assert "platform" in [text_of(each) for each in article.select("h3")]
    assert links(article)["Storage"] == "../concepts/storage/"
    assert all(each in text_of(article) for each in ("orphan", "unindexed", "links-to-superseded", "2 of 2"))


def test_a_components_page(site):
    article = site.page("architecture/components/api/").article
    assert "Returns Promise<Blob> for <repo>." in text_of(article)
    assert (
        links(article).items()
        >= {
            "src/**": f"{FORGE}/tree/release/1.x/src",
            "blobs": "../blobs/",
            "src/put.ts:1": f"{FORGE}/blob/release/1.x/src/put.ts#L1",
            "Storage": "../../../kb/concepts/storage/",
            "write": "../../views/write/",
            "An upload": "../../flows/upload/",
        }.items()
    )
    blobs = text_of(site.page("architecture/components/blobs/").article)
    assert "BLOBS" in blobs and "Used by" in blobs


def test_the_switcher_leads_to_each_view_and_back(site):
    assert list(links(site.page("architecture/").select_one(".rb-switcher")).values()) == [
        "./",
        "views/write/",
    ]
    assert list(links(site.page("architecture/views/write/").select_one(".rb-switcher")).values()) == [
        "../../",
        "./",
    ]


def test_search_has_the_text_but_no_diagram_or_backlink(site):
    entries = json.loads((site.site / "search/search_index.json").read_text("utf-8"))["docs"]
    storage = {
        each["location"]: each["text"]
        for each in entries
        if each["location"].startswith("kb/concepts/storage/")
    }
    assert list(storage) == ["kb/concepts/storage/", "kb/concepts/storage/#limits"]
    text = " ".join(storage.values())
    assert "Uploads stream" in text and "zebra" not in text and "with care" not in text


def test_the_build_writes_nothing_into_the_source_tree(site):
    assert site.git("status", "--porcelain", "--ignored") == "!! site/"


def test_the_health_page_leaves_tests_out_of_the_undescribed_files(repo):
    system = "components: {api: {kind: library, owns: [src/**]}}"
    repo.write({".rebasely/architecture/system.yaml": system, "src/a.ts": "", "src/a.test.ts": ""})
    repo.note("setup").build()
    words = text_of(repo.page("kb/health/").article)
    assert "0 of 1 file" in words and "src/a.ts" in words and "a.test.ts" not in words
