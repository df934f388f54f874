"""What the files of a built site hold."""

import gzip
import re

from crawl import dead_links, files_of
from helpers import PROJECT, Repo, text_of


def test_the_sample_has_no_dead_link_and_builds_the_same_twice(tmp_path):
    repo = Repo(tmp_path, git=False)
    options = {"root": str(PROJECT / "sample_repo"), "checks": {"stale": "info"}}
    repo.configure(options, markdown_extensions=[{"toc": {"permalink": True}}])
    builds = []
    for seed in "12":
        assert repo.mkdocs("build", "--strict", env={"PYTHONHASHSEED": seed}).code == 0
        builds.append(files_of(repo.site))
    assert [name for name, content in builds[0].items() if builds[1][name] != content] == []
    assert dead_links(repo.site) == []


def test_a_site_with_problems_has_no_dead_link(small):
    assert dead_links(small.site) == []


def test_our_script_and_styles_weigh_under_40_kb(small):
    tags = small.page("kb/concepts/storage/").select("link[href*=rebasely], script[src*=rebasely]")
    paths = [small.site / "kb/concepts/storage" / (tag.get("href") or tag["src"]) for tag in tags]
    assert len(paths) == 2
    assert sum(len(gzip.compress(path.read_bytes())) for path in paths) < 40_000


def test_the_page_of_a_stale_hub_is_small(crowded):
    assert len(crowded.page("kb/concepts/hub/backlinks/").select(".rb-backlinks li")) == 130
    assert crowded.page("kb/concepts/hub/").select_one(".rb-banner--stale")
    assert (crowded.site / "kb/concepts/hub/index.html").stat().st_size < 31_000


def test_workflows_show_names_and_nothing_else(small):
    page = small.page("workflows/").select_one(".rb-page")
    assert [text_of(each) for each in page.select("h2")] == ["broken.yml", "Ship <it>"]
    assert "push workflow_dispatch" in text_of(page)
    assert [text_of(each) for each in page.select(".rb-diagram__text li")] == [
        "test → Deploy it",
        "biuld (no such job) → lost",
        "an expression (no such job) → lost",
    ]
    ours = {name: content for name, content in files_of(small.site).items() if "assets/" not in name}
    assert [name for name, content in ours.items() if b"hush" in content.lower()] == []


def test_an_unreadable_workflow_is_a_notice(small):
    assert "could not be read" in text_of(small.page("workflows/"))
    findings = small.page("kb/health/").select(".rb-findings li")
    assert [each.span["data-kind"] for each in findings if "broken.yml" in each.text] == ["info"]


def test_the_theming_page_names_every_template():
    named = set(re.findall(r"`([\w-]+\.html)`", (PROJECT / "docs/theming.md").read_text("utf-8")))
    assert {path.name for path in (PROJECT / "theme_overrides/rebasely").glob("*.html")} <= named
