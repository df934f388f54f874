"""The sample builds under `--strict` in the set-ups that people already have."""

import shutil
from xml.etree import ElementTree

import pytest

from crawl import dead_links
from helpers import PROJECT, Repo, text_of

NOTE = "kb/guides/first/"
MATERIAL = [
    "navigation.instant",
    "navigation.tabs",
    "navigation.indexes",
    "navigation.prune",
    "toc.integrate",
]
OTHERS = ["awesome-nav", "git-revision-date-localized", "macros", {"minify": {"minify_html": True}}]
SET_UPS = {
    "material features": {"theme": {"features": MATERIAL}, "site_url": "https://example.com/team/app/"},
    "offline": {"plugins": ["search", "offline", "rebasely"]},
    "no directory urls": {"use_directory_urls": False},
    "mkdocs theme": {"theme": {"name": "mkdocs"}},
    "readthedocs theme": {"theme": {"name": "readthedocs"}},
    "plugins before": {"plugins": ["search", *OTHERS, "rebasely"]},
    "plugins after": {"plugins": ["rebasely", "search", *OTHERS]},
    "properdocs": {},
}


@pytest.fixture
def repo(tmp_path):
    shutil.copytree(PROJECT / "sample_repo", tmp_path / "repo")
    repo = Repo(tmp_path / "repo").write({"docs/index.md": "# Home\n\nRead [[first]]."})
    repo.note("first", "It says {{ 1 + 1 }}. See [[9000-old]].\n\n## Part\n", title="First {{ x }}")
    repo.note("9000-old", type="decision", status="superseded", superseded_by="9001-new")
    repo.note("9001-new", type="decision").commit()
    return repo


@pytest.mark.parametrize("name", SET_UPS)
def test_nothing_is_missing(repo, name):
    repo.configure(**SET_UPS[name])
    program = "properdocs" if name == "properdocs" else "mkdocs"
    result = repo.mkdocs("build", "--strict", "-f", "mkdocs.yml", program=program)
    assert result.code == 0, result.output

    def page(url):
        return repo.page(url if (repo.site / url).is_dir() else f"{url.rstrip('/')}.html")

    note = page(NOTE)
    assert "First {{ x }}" in text_of(note.title) and "It says {{ 1 + 1 }}." in text_of(
        note.select_one(".rb-body")
    )
    assert "Read First {{ x }}." in text_of(note.select_one(".rb-backlinks"))
    assert note.select_one('a[href$="#part"]')
    assert page("kb/decisions/9000-old/").select_one(".rb-banner--superseded")
    assert "flowchart" in page("architecture/").select_one(".rb-diagram").get_text()
    assert any(
        "architecture" in each["href"] for each in repo.page("").select("nav a[href], .navbar a[href]")
    )
    assert "It says" in (repo.site / "search/search_index.json").read_text("utf-8")
    assert dead_links(repo.site) == []


def test_awesome_nav_may_place_our_sections_and_the_rest_come_last(repo):
    repo.write(
        {
            "docs/b.md": "# B",
            "docs/c.md": "# C",
            "docs/.nav.yml": "nav: [c.md, System: architecture/, index.md, '*']",
        }
    )
    repo.configure(plugins=["awesome-nav", "rebasely"]).build()
    nav = repo.page("").select_one(".md-nav--primary > ul")
    titles = [text_of(item.select_one(".md-nav__link")) for item in nav.find_all("li", recursive=False)]
    assert titles == ["C", "System", "Home", "B", "Knowledge", "Workflows"]
    decisions = [each["href"] for each in nav.select('a[href^="kb/decisions/"]')]
    assert decisions == sorted(set(decisions)) and decisions[-1] == "kb/decisions/9001-new/"


def test_blog_posts_link_from_where_they_are_shown_and_a_draft_leaves_no_trace(repo):
    post = "---\ndate: 2026-01-01\ndraft: {}\n---\n# {}\n\nAbout [[first]]{}.\n"
    posts = {"open.md": post.format(False, "Open", ""), "d.md": post.format(True, "Hush", " [[hush]]")}
    repo.write(
        {f"docs/blog/posts/{name}": text for name, text in posts.items()} | {"docs/blog/index.md": "# Blog"}
    )
    repo.configure(plugins=["rebasely", "search", "blog"]).build()
    assert repo.page(NOTE).select_one('.rb-backlinks a[href="../../../blog/2026/01/01/open/"]')
    assert repo.page("blog/").select_one("a.rb-link")["href"] == f"../{NOTE}"
    assert dead_links(repo.site) == []
    assert [
        each
        for each in repo.site.rglob("*.*")
        if each.suffix != ".js" and b"hush" in each.read_bytes().lower()
    ] == []


def test_a_custom_dir_still_applies_and_may_override_our_templates(repo):
    main = '{% extends "base.html" %}{% block content %}<p id="mine">Mine</p>{{ super() }}{% endblock %}'
    repo.write(
        {
            "overrides/main.html": main,
            "overrides/rebasely/banner-superseded.html": '<p id="old">{{ note.id }}</p>',
        }
    )
    repo.configure(theme={"custom_dir": "overrides"}).build()
    page = repo.page("kb/decisions/9000-old/")
    assert [text_of(page.select_one(each)) for each in ("#mine", "#old")] == ["Mine", "9000-old"]
    assert page.select_one(".rb-backlinks") and not page.select_one(".rb-banner--superseded")


@pytest.mark.parametrize(
    "files, expected",
    [
        ({}, ["Suche", "Suche"]),
        (
            {"overrides/partials/language.html": "{% macro t(key) %}{{ page.url if page }}x{% endmacro %}"},
            ["x", f"{NOTE}x"],
        ),
        (
            {
                "hook.py": "def on_page_context(context, page, config, nav):\n    config.theme['language'] = 'de' if page.url else 'fr'"
            },
            ["Rechercher", "Suche"],
        ),
    ],
    ids=["the theme's", "the site's own", "for each page"],
)
def test_the_themes_words_are_translated_as_without_us(repo, files, expected):
    repo.write({"overrides/.keep": "", "hook.py": ""} | files)
    plugins = [{"search": {"lang": "en", "separator": " ", "pipeline": ["stemmer"]}}, "rebasely"]
    repo.configure(
        theme={"language": "de", "custom_dir": "overrides"}, hooks=["hook.py"], plugins=plugins
    ).build()
    assert [repo.page(url).select_one(".md-search__input")["placeholder"] for url in ("", NOTE)] == expected


def in_both_orders(plugin):
    return pytest.mark.parametrize(
        "plugins", [[plugin, "rebasely"], ["rebasely", plugin]], ids=["before", "after"]
    )


LANGUAGES = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]


@pytest.mark.parametrize("structure", ["suffix", "folder"])
@pytest.mark.parametrize("order", [1, -1], ids=["before", "after"])
def test_beside_static_i18n_every_language_leads_to_the_one_set_of_notes(repo, structure, order):
    english, french = ("index.md", "index.fr.md") if structure == "suffix" else ("en/index.md", "fr/index.md")
    repo.write({"docs/index.md": None})
    repo.write(
        {f"docs/{english}": "# Home\n\nRead [[first]].", f"docs/{french}": "# Accueil\n\nLisez [[first]]."}
    )
    i18n = {"i18n": {"languages": LANGUAGES, "docs_structure": structure}}
    repo.configure(plugins=["search", *[i18n, "rebasely"][::order]]).build()
    note = repo.page(NOTE)
    assert note.html["lang"] == "en" and "Read First" in text_of(note.select_one(".rb-backlinks"))
    assert text_of(repo.page("").h1) == "Home" and text_of(repo.page("fr/").h1) == "Accueil"
    assert repo.page("fr/").select_one("a.rb-link")["href"] == f"../{NOTE}"
    assert repo.page("fr/").select_one('nav a[href="../kb/"]')
    assert len(repo.page("fr/").select('script[src$="rebasely.js"]')) == 1
    assert (repo.site / "search/search_index.json").read_text("utf-8").count("It says") == 1
    assert dead_links(repo.site) == []


@in_both_orders("rss")
def test_beside_rss_a_note_is_in_the_feed_with_the_date_of_its_commit(repo, plugins):
    plugins = [
        {"rss": {"length": -1, "json_feed_enabled": False}} if each == "rss" else each for each in plugins
    ]
    repo.configure(plugins=plugins, site_url="https://example.com/", site_description="About").build()
    feed = ElementTree.parse(repo.site / "feed_rss_created.xml")
    [item] = [each for each in feed.iter("item") if each.findtext("link") == f"https://example.com/{NOTE}"]
    assert "It says" in item.findtext("description") and "15 Jan 2026" in item.findtext("pubDate")
    assert repo.page(NOTE).select_one(".rb-body")


@in_both_orders({"redirects": {"redirect_maps": {"old.md": "kb/guides/first.md#part"}}})
def test_a_redirect_may_lead_to_a_note(repo, plugins):
    repo.configure(plugins=plugins).build()
    assert repo.page("old/").a["href"] == f"../{NOTE}#part"
