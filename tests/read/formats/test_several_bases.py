import json
import posixpath

import pytest
import yaml

from helpers import Repo, text_of

pytestmark = pytest.mark.slow

BASES = [
    {"root": "services/api"},
    {"root": "services/web", "name": "shop"},
    {"root": "why", "format": "adr"},
    {"root": "tools"},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("bases"))
    api, web = "services/api/.rebasely/kb", "services/web/.rebasely/kb"
    repo.note("setup", "Run the okapi. [code](../../../src/a.py)", title="API setup", folder=api)
    repo.note("deploy", "After [[setup]], [[shop/setup]], [[why/0001-old]] and [[tools/lint]].", folder=api)
    repo.note(
        "setup", "Run the quagga, as [there](../../../../api/.rebasely/kb/guides/deploy.md).", folder=web
    )
    repo.note("0001-a", type="decision", folder=api, status="superseded", superseded_by="shop/0001-a")
    repo.note("0001-a", type="decision", folder=web, title="The shop's way")
    repo.write(
        {
            "services/api/src/a.py": "",
            "why/0001-old.md": "# Old\n\nStatus: superseded by [it](../tools/mage/decisions/0001-new.md)\n",
            "tools/mage/metadata.json": '{"schema": "mage.v2", "mode": "in-repo"}',
            "tools/mage/decisions/0001-new.md": "# New\n",
            "tools/mage/notes/lint.md": "# Lint\n\nSee [[deploy]].\n",
            "docs/index.md": "# Home\n\n[[api/setup]], [[deploy]] and [[setup]].\n",
        }
    )
    repo.configure({"bases": BASES}, repo_url="https://github.com/example/all").commit()
    repo.build("--clean")
    return repo


def links(site, url, selector):
    """From the top of the site."""
    return [posixpath.normpath(url + each["href"]) for each in site.page(url).select(selector)]


def test_the_landing_page_lists_each_base(site):
    found = links(site, "kb/", "article a:not(.headerlink)")
    assert found == ["api/kb", "shop/kb", "why/kb", "tools/kb"]
    assert all(site.page(url).h1 for url in found)


def test_an_id_stays_within_its_base_and_a_name_crosses(site):
    assert links(site, "api/kb/guides/deploy/", ".rb-body a") == [
        "api/kb/guides/setup",
        "shop/kb/guides/setup",
        "why/kb/decisions/0001-old",
        "tools/kb/notes/lint",
    ]
    assert site.page("tools/kb/notes/lint/").select(".rb-body .rb-missing")


def test_backlinks_cross_bases(site):
    assert set(links(site, "shop/kb/guides/setup/", ".rb-backlinks a")) == {"api/kb/guides/deploy"}
    assert set(links(site, "api/kb/guides/deploy/", ".rb-backlinks a")) == {".", "shop/kb/guides/setup"}


def test_a_successor_may_be_in_another_base(site):
    banner = ".rb-banner--superseded a"
    assert links(site, "api/kb/decisions/0001-a/", banner) == ["shop/kb/decisions/0001-a"]
    assert links(site, "why/kb/decisions/0001-old/", banner) == ["tools/kb/decisions/0001-new"]


def test_the_site_s_own_pages_need_the_name_only_for_an_id_that_is_shared(site):
    assert links(site, "./", "article p a") == ["api/kb/guides/setup", "api/kb/guides/deploy"]
    assert "[[setup]]" in text_of(site.page("").article)


def test_a_link_to_code_starts_at_the_top_of_the_repository(site):
    href = site.page("api/kb/guides/setup/").select_one(".rb-body a")["href"]
    assert href == "https://github.com/example/all/blob/main/services/api/src/a.py"


def test_one_search_covers_them_all(site):
    entries = json.loads((site.site / "search/search_index.json").read_text())["docs"]
    found = {
        word: {e["location"].split("#")[0] for e in entries if word in e["text"]}
        for word in ("okapi", "quagga")
    }
    assert found == {"okapi": {"api/kb/guides/setup/"}, "quagga": {"shop/kb/guides/setup/"}}


def test_check_names_files_from_the_folder_of_mkdocs_yml(site):
    result = site.cli("check", "--format", "json", cwd="services/web")
    findings = [
        each for each in json.loads(result.stdout)["findings"] if each["rule"] not in ("orphan", "stub")
    ]
    assert [(each["severity"], each["path"], each["hint"]) for each in findings] == [
        ("warning", "tools/mage/notes/lint.md", "Did you mean `api/deploy`?"),
        ("info", "docs/index.md", "Say which, like `[[api/setup]]` or `[[shop/setup]]`."),
        (
            "info",
            "services/api/.rebasely/kb/guides/deploy.md",
            "Link to `tools/decisions/0001-new` unless the history is what you mean.",
        ),
    ]
    assert result.code == 0


def test_kb_list_tells_equal_ids_apart(site):
    notes = json.loads(site.cli("kb", "list", "--format", "json").stdout)["notes"]
    assert {each["id"]: each["path"] for each in notes if each["id"].endswith("setup")} == {
        "api/setup": "services/api/.rebasely/kb/guides/setup.md",
        "shop/setup": "services/web/.rebasely/kb/guides/setup.md",
    }


def test_each_base_keeps_the_levels_of_its_format(repo, read):
    repo.note("a", "[[gone]]", folder="api/.rebasely/kb").write({"wiki/a.md": "# A\n\n[[gone]]"})
    bases = ["api", {"root": "wiki", "format": "notes"}]
    error = "api/.rebasely/kb/guides/a.md:8: error[missing-note]"
    assert read(bases=bases).problems == [error, "wiki/a.md:3: warning[missing-note]"]
    assert read(bases=bases, ignore=[{"path": "wiki/**"}]).problems == [error]


TWINS = {
    ".rebasely/kb/guides/release.md": "---\nid: release\ntype: guide\nowner: us\n---\n# Release\n\n[[deploy]], [it](setup.md)\n",
    ".rebasely/kb/guides/setup.md": "---\nid: setup\ntype: guide\nowner: us\n---\n# Setup\n",
    ".rebasely/architecture/system.yaml": "components:\n  a: {kind: external}\n  b: {kind: external}\n",
    ".rebasely/architecture/views/all.yaml": "components: [a, b]\n",
    ".rebasely/architecture/flows/ask.yaml": "title: Ask\nsteps: [{from: a, to: b, label: ask}]\n",
}


def test_an_identical_note_in_another_base_hides_no_error(repo, read):
    repo.write({f"{root}/{path}": text for root in ("api", "web") for path, text in TWINS.items()})
    repo.note("deploy", folder="web/.rebasely/kb")
    errors = [each for each in read(bases=["api", "web"]).problems if "error" in each]
    assert errors == ["api/.rebasely/kb/guides/release.md:8: error[missing-note]"]


@pytest.mark.parametrize("second", ["web", "api"], ids=["identical files", "one folder twice"])
def test_identical_bases_each_have_their_own_pages(repo, second):
    for root in ("api", "web"):
        repo.write({f"{root}/{path}": text for path, text in TWINS.items()})
        repo.note("deploy", folder=f"{root}/.rebasely/kb")
    repo.configure({"bases": ["api", {"root": second, "name": "web"}]}).build()

    model = json.loads((repo.site / "rebasely.json").read_text())
    assert [len(model[key]) for key in ("notes", "components", "views", "flows")] == [6, 4, 2, 2]
    for name in ("api", "web"):
        guides = f"{name}/kb/guides"
        assert links(repo, f"{guides}/release/", ".rb-body a") == [f"{guides}/deploy", f"{guides}/setup"]
        assert set(links(repo, f"{guides}/setup/", ".rb-backlinks a")) == {f"{guides}/release"}
        for page in ("components/a", "views/all", "flows/ask"):
            found = links(repo, f"{name}/architecture/{page}/", "article a[href^='.']")
            assert {each.split("/")[0] for each in found} == {name}


@pytest.mark.parametrize("format", ["notes", "adr"])
def test_one_folder_twice_in_another_format(repo, read, format):
    repo.write({"why/0001-a.md": "# A\n\nSuperseded by [B](0002-b.md)\n", "why/0002-b.md": "# B\n"})
    knowledge = read(bases=[{"root": "why", "name": name, "format": format} for name in "xy"]).knowledge
    for base in knowledge.bases:
        old, new = base.notes
        assert list(knowledge.targets(old).values()) == [new]
        assert [each.source for each in knowledge.backlinks(new)] == [old]


ADR = {"root": "docs/adr", "format": "adr"}


@pytest.mark.parametrize(
    ("options", "unlisted"),
    [
        ({"bases": [ADR]}, [".rebasely", "web/.duragit"]),
        ({"bases": [ADR, {"root": ".", "name": "main"}]}, ["web/.duragit"]),
        ({"bases": [ADR, "web", {"root": ".", "name": "main"}]}, []),
        ({"bases": [{"root": "../other", "format": "notes"}]}, [".rebasely"]),
        ({"format": "adr"}, [".rebasely", "web/.duragit"]),
        (ADR, ["../../.rebasely", "../../web/.duragit"]),
        ({}, []),
        ({"root": "web"}, []),
    ],
)
def test_a_folder_that_no_base_names_gets_a_notice(repo, options, unlisted):
    repo.note("a").note("b", folder="web/.duragit/kb").note("ignored", folder="site/.rebasely/kb")
    repo.write({"docs/adr/0001-a.md": "# A\n", "../other/a.md": "# A\n"})
    found = repo.findings("shadowed-folder", **options)
    assert [(each.path, each.severity) for each in found] == [(path, "info") for path in unlisted]


def test_the_notice_s_entry_publishes_the_folder(repo):
    repo.note("a").write({"docs/adr/0001-a.md": "# A\n"}).configure({"bases": [ADR]})
    (notice,) = repo.findings("shadowed-folder", bases=[ADR])
    assert notice.message in repo.cli("check").stdout
    assert notice.message in repo.build().output

    repo.configure({"bases": [ADR, yaml.safe_load(notice.hint.split("`")[1])]})
    assert notice.message not in repo.build().output
    assert repo.page("repo/kb/guides/a/").h1
