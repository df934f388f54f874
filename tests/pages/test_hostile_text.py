"""A stranger's pull request can run no script in the site, and publish nothing private."""

import pytest
import yaml
from bs4 import BeautifulSoup

from helpers import Repo, text_of

ATTACK = "</title></script><img src=x onerror=\"window.pwned=1\"> & 'b' {{ 7*7 }} :!"
SECRET = b"hunter2"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20">{}<rect width="9" height="9"/></svg>'
IMAGES = {
    "plain.svg": SVG.format(""),
    "script.svg": SVG.format("<script>window.pwned=1</script>"),
    "handler.svg": SVG.format('<image href="#x" onerror="window.pwned=1" onload="window.pwned=1"/>'),
    "entity.svg": '<!DOCTYPE svg [<!ENTITY e "<script>window.pwned=1</script>">]>' + SVG.format("&e;"),
}


@pytest.fixture(scope="module", params=["material", "mkdocs"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("strangers")
    repo = Repo(folder / "repo").write(
        {".gitignore": "site/\nignored*\n", "page.html": "<script>window.pwned=1</script>"}
    )
    repo.write(
        IMAGES
        | {
            "ignored.png": SECRET,
            "../outside.png": SECRET,
            "../outside/kb/guides/n.md": SECRET,
            f"src/{ATTACK}": "a",
        }
    )
    repo.git("config", "secret.value", SECRET.decode())
    links = {"out.png": "../outside.png", "in.png": "ignored.png", "git.png": ".git/config", "folder": ".."}
    links |= {
        ".rebasely/kb/guides/out.md": "../../../../outside.png",
        ".rebasely/kb/concepts/more": "../../../../outside",
    }
    images = [
        *IMAGES,
        "page.html",
        "ignored.png",
        "../outside.png",
        "out.png",
        "in.png",
        "git.png",
        "folder/outside.png",
    ]
    text = f"{ATTACK} [[a|{ATTACK}]] [[{ATTACK}]] [x](/page.html '\"><b>')\n\n## {ATTACK}\n\n```{ATTACK}\n{ATTACK}\n```\n\n"
    repo.note("images", " ".join(f"![{ATTACK}](../../../{each})" for each in images) + " [[a]]")
    repo.note(
        "a",
        text,
        type="concept",
        title=ATTACK,
        owner=ATTACK,
        component=ATTACK,
        describes=["src", ATTACK, "--output=x"],
    )
    repo.note(
        "0001-b",
        text,
        type="decision",
        title=ATTACK,
        status=ATTACK,
        superseded_by=ATTACK,
        template="404.html",
        icon="../x",
    )
    repo.write(
        {".rebasely/kb/guides/ignored.md": SECRET, f".rebasely/kb/guides/{ATTACK.replace('/', '')}.md": "x"}
    )
    for name, target in links.items():
        (repo.root / name).symlink_to(target)
    component = {
        "kind": ATTACK,
        "description": ATTACK,
        "binding": ATTACK,
        "owns": ["src"],
        "talks_to": [{"to": ATTACK, "via": ATTACK}],
    }
    files = {
        "architecture/system.yaml": {"components": {ATTACK: component}},
        "architecture/views/v.yaml": {"description": ATTACK, "components": [ATTACK]},
        "architecture/flows/f.yaml": {
            "title": ATTACK,
            "description": ATTACK,
            "actors": ["u"],
            "steps": [{"from": "u", "to": ATTACK, "label": ATTACK}],
        },
        "workflows/ci.yml": {"name": ATTACK, "on": ATTACK, "jobs": {ATTACK: {"name": ATTACK}}},
    }
    repo.write({f".rebasely/{path}": yaml.safe_dump(content) for path, content in files.items()}).commit()
    repo.write({f"src/{ATTACK}": "b"}).commit(ATTACK, day="2026-02-01")
    features = [
        "navigation.footer",
        "navigation.tabs",
        "navigation.path",
        "navigation.indexes",
        "content.action.edit",
    ]
    theme = {"name": request.param, "features": features, "highlightjs": False}
    repo.write({"docs/index.md": "# Home\n\n[[a]] [[0001-b]]"})
    options = {"fail_on_error": False, "compare_to": "HEAD~1"}
    repo.configure(
        options, plugins=["search", "rebasely", "macros"], theme=theme, repo_url="https://example.com/a/b"
    )
    repo.before = set(folder.rglob("*"))
    repo.build("-q")
    return repo


def test_text_stays_text_on_every_page(site):
    for path in site.site.rglob("*.html"):
        page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        assert not page.select("[onerror], img[src=x]"), path
        assert not any(
            "pwned" in each.get_text() for each in page.select("script:not([type='application/json'])")
        ), path
        assert " 49 " not in page.get_text(), path
    page = site.page("kb/concepts/a/")
    assert text_of(page.h1) == ATTACK and text_of(page.title) == f"{ATTACK} - Test"
    assert ATTACK in text_of(page.select_one(".rb-banner--stale"))


def test_nothing_ignored_or_outside_is_published(site):
    files = [path for path in site.site.rglob("*") if path.is_file()]
    assert [path for path in files if SECRET in path.read_bytes() or path.name == "page.html"] == []


def test_nothing_is_written_outside_the_site(site):
    assert [
        path for path in set(site.root.parent.rglob("*")) - site.before if not path.is_relative_to(site.site)
    ] == []


def test_an_svg_shows_but_runs_nothing_when_opened(site, page):
    sources = [each["src"] for each in site.page("kb/guides/images/").select(".rb-body img[src]")]
    paths = [(site.site / "kb/guides/images" / each).resolve() for each in sources]
    assert [path.name for path in paths] == list(IMAGES)
    assert paths[0].read_text() == IMAGES["plain.svg"]
    for path in paths:
        page.goto(path.as_uri())
        assert page.evaluate("[window.pwned, document.documentElement.getAttribute('width')]") == [None, "30"]
