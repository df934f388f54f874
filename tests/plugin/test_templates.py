"""Our pages beside the user's own templates."""

import re
from pathlib import Path

import material
import pytest

from helpers import text_of

MATERIAL = Path(material.__file__).with_name("templates")
NOTE, LIST = "kb/guides/n30/", "kb/guides/"
# The navigation gets a link that says when it is rendered.
COUNTING_HOOK = """
    from mkdocs.structure.nav import Link

    class Title(str):
        def __str__(self):
            print("RENDERED")
            return "Counted"

    def on_nav(nav, config, files):
        nav.items.append(Link(Title("Counted"), "https://example.com/"))
"""


def main_template(blocks):
    return {"overrides/main.html": '{% extends "base.html" %}' + blocks}


def add_long_list(repo):
    for number in range(60):
        headings = "".join(f"{'#' * (2 + level)} Part {number}\n\n" for level in range(number % 3))
        repo.note(f"n{number:02}", f"{headings}Text.", title=f"N{number:02}{' & <b>' * (number == 41)}")
    return repo


def test_a_partial_is_escaped_in_our_templates_and_not_in_the_themes(repo):
    repo.note("a", owner="<i>ann</i>").write(
        {
            "overrides/partials/chip.html": '<p class="chip">{{ text }}</p>',
            "overrides/rebasely/note-header.html": '{% set text = note.owner %}{% include "partials/chip.html" %}',
            **main_template(
                '{% block announce %}{% set text = "<b>News</b>" %}{% include "partials/chip.html" %}{% endblock %}'
            ),
        }
    )
    repo.configure(theme={"custom_dir": "overrides"}).build()
    themes, ours = repo.page("kb/guides/a/").select(".chip")
    assert text_of(themes.b) == "News"
    assert text_of(ours) == "<i>ann</i>"


def test_the_globals_of_one_template_stay_out_of_the_others(repo):
    hook = """
        from mkdocs.plugins import event_priority

        @event_priority(-100)
        def on_env(env, config, files):
            env.get_template("partials/footer.html")
            env.get_template("partials/footer.html", globals={"secret": "leaked"})
    """
    repo.note("a").write(
        {"hook.py": hook} | main_template("{% block announce %}[{{ secret }}]{% endblock %}")
    )
    repo.configure(theme={"custom_dir": "overrides"}, hooks=["hook.py"]).build()
    assert text_of(repo.page("kb/guides/a/").select_one(".md-banner")) == "[]"


@pytest.mark.parametrize("features", [[], ["toc.integrate"]], ids=str)
def test_what_the_user_adds_to_the_navigation_block_is_kept_as_written(repo, features):
    script = "// A comment.\nstart()"
    addition = f'<div id="after">{{{{ page.url }}}}</div><script id="mine">{script}</script>'
    block = '{% block site_nav %}<pre id="before">a\n  b</pre>{{ super() }}' + addition + "{% endblock %}"
    add_long_list(repo).write(main_template(block))
    repo.configure(theme={"custom_dir": "overrides", "features": features}).build()
    for url in (NOTE, "kb/guides/n31/", LIST, ""):
        page = repo.page(url)
        kept = [page.select_one(selector).string or "" for selector in ("#before", "#after", "#mine")]
        assert kept == ["a\n  b", url, script]
        assert page.select_one("#mine").parent is page.select_one(".md-content").parent
    assert len(repo.page(NOTE).select(".md-sidebar--secondary")) == 1


@pytest.mark.parametrize(
    "features",
    [[], ["navigation.tabs", "navigation.indexes", "navigation.prune", "toc.integrate"]],
    ids=["plain", "with features"],
)
def test_a_long_lists_navigation_is_rendered_once_unless_it_is_overridden(repo, features):
    def build():
        renderings = repo.build().output.count("RENDERED")
        pages = {path: path.read_text("utf-8") for path in repo.site.rglob("*.html")}
        return renderings, {path: re.sub(r"\s+", " ", html) for path, html in pages.items()}

    # A template may hide the navigation of a single page.
    hide = (
        '{% if page and page.title == "N20" %}{% set _ = page.meta.update(hide=["navigation"]) %}{% endif %}'
    )
    blocks = hide + "{% block announce %}{{ page.url if page }}{% endblock %}"
    add_long_list(repo).write({"hook.py": COUNTING_HOOK} | main_template(blocks))
    theme = {"custom_dir": "overrides", "features": features}
    repo.configure(theme=theme, hooks=["hook.py"], use_directory_urls=not features)
    shared_count, shared_pages = build()
    repo.write({"overrides/base.html": (MATERIAL / "base.html").read_bytes()})
    separate_count, separate_pages = build()
    assert shared_pages == separate_pages
    assert separate_count - shared_count >= 58


def test_the_users_header_and_config_block_may_differ_by_page(repo):
    mark = "<p class=mine>{{ page.url if page }}</p>"
    repo.write(main_template("{% block config %}{{ super() }}" + mark + "{% endblock %}"))
    repo.write({"overrides/partials/header.html": mark})
    repo.note("a").note("b").configure(theme={"custom_dir": "overrides"}).build()
    for url in ("kb/guides/a/", "kb/guides/b/"):
        assert list(map(text_of, repo.page(url).select(".mine"))) == [url, url]


def test_the_users_navigation_partial_is_rendered_for_each_page(repo):
    add_long_list(repo).write({"overrides/partials/nav.html": "<p id=mine>{{ page.url if page }}</p>"})
    repo.configure(theme={"custom_dir": "overrides"}).build()
    urls = [NOTE, "kb/guides/n31/"]
    assert [text_of(repo.page(url).select_one("#mine")) for url in urls] == urls


def test_an_override_of_a_shared_template_reaches_the_pages_that_share_it(repo):
    def extending(parent, mark):
        block = "{% block content %}{{ super() }}<p class=mark>" + mark + "</p>{% endblock %}"
        return f'{{% extends "rebasely/{parent}.html" %}}{block}'

    repo.note("a").write(
        {
            ".rebasely/architecture/system.yaml": "components:\n  mail: { kind: external }\n",
            "overrides/rebasely/map-page.html": extending("page", "map"),
            "overrides/rebasely/component.html": extending("map-page", "component"),
            "overrides/rebasely/health.html": extending("page", "health"),
        }
    )
    repo.configure(theme={"custom_dir": "overrides"}).build()
    urls = ("architecture/", "architecture/components/mail/", "kb/health/", LIST)
    marks = [[text_of(mark) for mark in repo.page(url).select(".mark")] for url in urls]
    assert marks == [["map"], ["map", "component"], ["health"], []]
