"""Our search behind Material's box, and that it agrees with the one that agents get."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from browser import PHONE, axe_violations
from helpers import PROJECT, Repo
from searching import PALETTE, agents_results, find
from serving import serving

NOTES = {
    "limits": "Raise `config.maxRetryDelay` in `src/retry/index.ts`, as the HTTPServer wants.",
    "japanese": "ウェブフックの署名を検証する。パスを調べる。",
    "french": "Un Café à la Straße. ΟΔΟΣ. किताब पढ़ो.",
    "plural": "Policies are hard, and `a => b` is no 🙂 arrow.",
    "hostile": "`<img src=x onerror=alert(1)>` marks </script> the spot.\n\n## Deep inside\n\nA wombat.",
}
PAGES = {
    "docs/index.md": "# Home\n\nA platypus &amp; friends.\n\n## Hidden { data-search-exclude }\n\nAn okapi.",
    "docs/loud.md": "---\nsearch: {boost: 5}\ntags: [mammal]\n---\n# Loud\n\nA platypus.",
    "docs/secret.md": "---\nsearch: {exclude: true}\n---\n# Secret\n\nA platypus.",
}
FEATURES = ["navigation.instant", "search.highlight", "search.share", "search.suggest"]


def configure(repo, options=None, **config):
    theme = {"features": FEATURES, "palette": PALETTE} | config.pop("theme", {})
    return repo.configure(options, theme=theme, markdown_extensions=["attr_list"], **config)


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    """The sample's notes, some odd ones, and a long chain of decisions among many that speak alike."""
    repo = Repo(tmp_path_factory.mktemp("search"))
    shutil.copytree(PROJECT / "sample_repo", repo.root, dirs_exist_ok=True)
    for id, text in NOTES.items():
        repo.note(id, text)
    for number in range(100, 160):
        later = f"0{number + 1}-cache" if number < 106 else None
        status = "superseded" if later else "rejected" if number == 159 else "accepted"
        repo.note(
            f"0{number}-cache", "Cache. " * (number % 7), type="decision", status=status, superseded_by=later
        )
    repo.write(PAGES).commit()
    configure(repo, site_url=serve(repo.site)).build()
    return repo


@pytest.fixture
def home(page, serve, site):
    page.goto(serve(site.site))
    return page


def test_it_finds_what_engineers_type(home):
    wanted = {
        "Limits": [
            "maxRetryDelay",
            "maxretry",
            "max_retry_delay",
            "RetryDelay",
            "src/retry/index",
            "http server",
        ],
        "Japanese": ["署名", "検", "パス"],
        "French": ["cafe", "ＣＡＦÉ", "strasse", "οδος", "किताब"],
        "Plural": ["policies hard", "=> ", "🙂"],
        "Hostile": ["womb", "wombats"],
        "Loud": ["mammal"],
    }
    for title, queries in wanted.items():
        assert {query: title in find(home, query)[:2] for query in queries} == dict.fromkeys(queries, True)
    assert "Signatures" in find(home, "webhook-id")[:3]
    assert find(home, "platypus") == ["Loud", "Home"]
    assert find(home, "okapi") == find(home, "バス") == []
    assert [find(home, each)[0] for each in ("api-keys", "delivery", "publish")] == [
        "api-keys",
        "delivery",
        "Publishing an event",
    ]


def test_an_exact_name_is_in_the_first_three_and_superseded_notes_follow_their_successor(home):
    assert find(home, "0133-cache")[0] == "0133 cache"
    assert find(home, "0105-cache")[:2] == ["0106 cache", "0105 cache"]
    assert find(home, "0100-cache")[:3] == ["0106 cache", "0105 cache", "0100 cache"]
    assert home.locator(".rb-result__facts").nth(1).text_content().split() == ["decision", "superseded"]
    find(home, "0159-cache")
    assert "rejected" in home.locator(".rb-result").first.text_content()


def test_a_result_shows_its_words_as_text_and_leads_to_their_section(home):
    find(home, "onerror")
    assert "<img src=x onerror=alert(1)> marks </script>" in home.locator(".rb-result").text_content()
    find(home, "wombat")
    assert home.locator(".rb-result mark").all_text_contents() == ["wombat"]
    home.evaluate("window.isSamePage = true")
    home.keyboard.press("Enter")
    home.wait_for_url(re.compile(r"/hostile/\?h=wombat#deep-inside$"))
    expect(home.locator("article mark[data-md-highlight]")).to_have_text("wombat")
    assert home.evaluate("isSamePage") and not home.locator("#__search").is_checked()
    assert find(home, "platypus") == ["Loud", "Home"]


def test_the_keys_work_and_more_results_come_as_they_are_reached(home):
    home.keyboard.press("/")
    home.keyboard.type("cach")
    expect(home.locator(".md-search__suggest")).to_have_text("cache")
    home.keyboard.press("ArrowRight")
    expect(home.locator("[name=query]")).to_have_value("cache")
    expect(home.locator("[data-md-component=search-share]")).to_have_attribute(
        "href", re.compile(r"\?q=cache$")
    )
    home.wait_for_load_state("networkidle")
    for index in range(25):
        home.locator(".rb-result").nth(index).wait_for(state="attached")
        home.keyboard.press("ArrowDown")
    expect(home.locator(".rb-result a").nth(24)).to_be_focused()
    home.keyboard.press("Escape")
    expect(home.locator("#__search")).not_to_be_checked()


def test_a_query_fetches_a_few_files_and_never_the_themes_index(page, serve, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(serve(site.site) + "?q=wombat")
    page.locator(".rb-result").wait_for()
    assert len([each for each in asked if "search" in each]) <= 5 and not any(
        "search_index" in e for e in asked
    )
    assert "A wombat." in (site.site / "search/search_index.json").read_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_opens_on_a_phone_and_axe_finds_nothing(new_page, serve, site, scheme):
    page = new_page(**PHONE, color_scheme=scheme)
    page.goto(serve(site.site))
    page.locator("header > nav > label[for=__search]").tap()
    page.keyboard.type("retry queue")
    expect(page.locator(".rb-result .rb-badge").first).to_be_in_viewport()
    page.wait_for_function("document.getAnimations().length === 0")
    assert axe_violations(page, "[data-rb-search]") == []


def test_it_works_from_disk_and_with_no_eval(repo, page):
    repo.note("a", "A wombat.").configure(use_directory_urls=False).build()
    index = repo.site / "index.html"
    policy = """<meta http-equiv="Content-Security-Policy" content="script-src file: 'unsafe-inline'">"""
    index.write_text(index.read_text().replace("<head>", f"<head>{policy}"))
    page.goto(index.as_uri())
    assert find(page, "wombat") == ["A"]
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"kb/guides/a\.html$"))


def test_a_tab_that_outlives_a_build_gets_the_new_index(repo, page, serve):
    repo.note("b", "A wombat.").configure().build()
    page.goto(serve(repo.site))
    page.locator("[name=query]").focus()
    page.wait_for_load_state("networkidle")
    repo.note("a", "A wombat and a yak.").build()
    assert find(page, "yak") == ["A"]


def test_it_follows_saves_under_serve(repo, new_page, serve):
    with serving(
        repo.note("a", "A wombat.").write({"docs/index.md": "# Home\n\nOn [[a]]."}).configure()
    ) as server:
        serve.addresses[repo.root] = server.address
        repo.note("a", "A yak.", title="Zebra")
        server.wait("kb/guides/a/", "A yak.")
        page = new_page()
        page.goto(server.address)
        assert (find(page, "yak"), find(page, "wombat"), find(page, "zebra")) == (
            ["Zebra"],
            [],
            ["Zebra", "Home"],
        )
        page.close()


@pytest.mark.parametrize(
    ("options", "search", "files", "is_ours"),
    [
        ({}, {}, {}, True),
        ({"search": "theme"}, {}, {}, False),
        ({}, {"lang": ["de"]}, {}, False),
        ({}, {"separator": "x"}, {}, False),
        ({"search": "builtin"}, {"separator": "x"}, {}, True),
        ({}, {}, {"overrides/partials/search.html": "Mine"}, False),
        ({}, {"enabled": False}, {}, False),
    ],
)
def test_it_is_the_default_unless_the_site_has_set_up_its_own(repo, options, search, files, is_ours):
    repo.note("a").write(files | {"overrides/x": ""})
    repo.configure(
        options, plugins=[{"search": search}, "rebasely"], theme={"custom_dir": "overrides"}
    ).build()
    has_box, has_index = (
        repo.page("").select("[data-rb-search]"),
        (repo.site / "assets/rebasely/search").is_dir(),
    )
    assert (bool(has_box), has_index) == (is_ours, is_ours)


def test_agents_and_the_site_get_the_same_order(site, page, serve, tmp_path):
    """With no ordinary pages, since agents don't get those, and they change how rare a word is."""
    repo = Repo(tmp_path / "copy", git=False)
    shutil.copytree(
        site.root, repo.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("docs", "site", ".git")
    )
    repo.configure(docs_dir=".rebasely").build()
    words = " ".join(each.read_text() for each in sorted(repo.root.glob(".rebasely/kb/[cg]*/*.md"))).split()
    rng = random.Random(0)
    spans = (" ".join(words[at : at + rng.randint(1, 4)]) for at in rng.sample(range(len(words)), 60))
    queries = [*(each[: rng.randint(3, 30)] for each in spans), "0100-cache", "cache", *NOTES.values()]
    queries += [f'"{query}"' for query in queries[:15]]
    results = agents_results(repo, queries)
    answers = [[hit["id"] for hit in results[query]] for query in queries]
    page.goto(serve(repo.site))
    page.add_style_tag(content=".rb-result.rb-result { height: 1px; overflow: hidden }")
    for query, ids in zip(queries, answers, strict=True):
        find(page, query)
        count = int((re.findall(r"\d+", page.locator(".md-search-result__meta").text_content()) or [0])[0])
        expect(page.locator(".rb-result")).to_have_count(count)
        paths = page.locator(".rb-result a").evaluate_all("links => links.map((each) => each.pathname)")
        notes = (re.fullmatch(r"/kb/(?:\w+/([^/]+)/)?", each) for each in paths)
        assert [each[1] or "index" for each in notes if each][:20] == ids, query
    assert sum(len(each) > 5 for each in answers) > 20
