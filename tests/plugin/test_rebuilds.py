"""A warm rebuild equals a cold one, whatever was edited, with and without `--dirty`."""

import json
import random

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from helpers import Repo

NOTES = [f"n{n:02}" for n in range(44)]
DECISIONS = [f"{n:04}-d" for n in range(1, 7)]
SYSTEM = "components:\n  {}: {{ kind: library, owns: [src], description: {} }}\n"


def some_text(rng):
    first, second, third = rng.sample(NOTES + DECISIONS, 3)
    return f"Word{rng.randrange(99)} on [[{first}]] and [[{second}#part]]. [x](/src/b.txt) [[{third}|y]]\n\n## Part"


def write_note(repo, rng, id=None):
    title = f"{rng.choice('AMZ')} {rng.randrange(99)}"
    repo.note(
        id or rng.choice(NOTES),
        some_text(rng),
        type="concept",
        title=title,
        component="api",
        describes=["src/*.txt"],
    )


def write_decision(repo, rng, id=None):
    successor = rng.choice([None, *DECISIONS])
    status = "superseded" if successor else rng.choice(["accepted", "proposed"])
    repo.note(
        id or rng.choice(DECISIONS),
        some_text(rng),
        type="decision",
        title=f"D {rng.randrange(3)}",
        status=status,
        superseded_by=successor,
    )


def reword_decision(repo, rng):
    path = rng.choice(sorted(repo.root.glob(".rebasely/kb/decisions/*")))
    text = path.read_text()
    path.write_text(
        text.replace("Word", "Other").replace("accepted", "rejected").replace("proposed", "accepted")
    )


def delete_note(repo, rng):
    rng.choice(sorted(repo.root.glob(".rebasely/kb/concepts/*"))).unlink()


def break_note(repo, rng):
    repo.write({f".rebasely/kb/concepts/{rng.choice(NOTES)}.md": "---\nid: [\n---\n"})


def write_map(repo, rng):
    repo.write(
        {".rebasely/architecture/system.yaml": SYSTEM.format(rng.choice(["api", "web"]), rng.random())}
    )


def write_code(repo, rng):
    repo.write({f"src/{rng.choice('abc')}.txt": str(rng.random())})


def commit(repo, rng):
    repo.commit()


def write_page(repo, rng):
    repo.write({"docs/page.md": f"# Page\n\nOn [[{rng.choice(NOTES)}]]." if rng.random() < 0.7 else "# Page"})


EDITS = [
    write_note,
    write_note,
    write_decision,
    reword_decision,
    delete_note,
    break_note,
    write_map,
    write_code,
    commit,
    write_page,
]


def contents(site):
    files = {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }
    entries = json.loads(files["search/search_index.json"])["docs"]
    return files | {"search/search_index.json": sorted(entries, key=lambda each: each["location"])}


class Builder:
    """Builds as `mkdocs serve` does, with plugins that last from one build to the next."""

    def __init__(self, repo, name, dirty=False):
        self.repo, self.site, self.dirty, self.plugins = repo, repo.root.parent / name, dirty, {}

    def __call__(self):
        option = dict(MkDocsConfig._schema)["plugins"]
        shared, option.plugin_cache = option.plugin_cache, self.plugins
        try:
            is_first = not self.plugins
            config = load_config(str(self.repo.root / "mkdocs.yml"), site_dir=str(self.site))
        finally:
            option.plugin_cache = shared
        if is_first:
            config.plugins.on_startup(command="serve", dirty=self.dirty)
        build(config, dirty=self.dirty)
        return contents(self.site)


def differences(one, other):
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))


@pytest.fixture
def repo(tmp_path):
    repo, rng = Repo(tmp_path / "repo"), random.Random(0)
    for id in NOTES:
        write_note(repo, rng, id)
    for id in DECISIONS:
        write_decision(repo, rng, id)
    for edit in (write_map, write_code, write_page):
        edit(repo, rng)
    repo.write({"docs/index.md": "# Home"}).configure(repo_url="https://example.com/a/b").commit()
    return repo


def test_warm_equals_cold_after_each_edit(repo):
    rng, warm = random.Random(1), Builder(repo, "warm")
    warm()
    for step, edit in enumerate(rng.sample(EDITS, len(EDITS))):
        edit(repo, rng)
        cold = Builder(repo, "cold")()
        assert differences(warm(), cold) == [], (step, edit)


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"use_directory_urls": False, "features": ["navigation.indexes", "navigation.tabs", "toc.integrate"]},
    ],
)
def test_a_shared_sidebar_equals_the_one_that_the_theme_renders(repo, config):
    theme = {"features": config.pop("features", [])}
    shared = Builder(repo.configure(theme=theme, **config), "shared")()
    repo.write({"overrides/.keep": ""}).configure(theme=theme | {"custom_dir": "overrides"}, **config)
    assert differences(Builder(repo, "own")(), shared) == []
