"""After any sequence of edits, every file that `mkdocs serve` gives equals that of a cold build."""

import gzip
import json
import random
import re
from functools import partial

import pytest

from helpers import Repo
from serving import free_port, serving

NOTES = [f"n{n:02}" for n in range(40)]
DECISIONS = [f"{n:04}-d" for n in range(1, 7)]
SYSTEM = "components:\n  {}: {{ kind: library, owns: [src], description: {} }}\n"


def some_text(rng):
    first, second, third = rng.sample(NOTES + DECISIONS, 3)
    return f"Word{rng.randrange(99)} on [[{first}]] and [[{second}#part]]. [x](/src/b.txt) ![i](/src/i.png) [[{third}|y]]\n\n## Part\n\n[e](/src/a.txt 'embed')"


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


def write_image(repo, rng):
    repo.write({"src/i.png": rng.randbytes(8)})


def write_page(repo, rng):
    first, second = rng.sample(NOTES[:3], 2)
    repo.write(
        {
            "docs/page.md": f"# On [[{first}]]\n\nSee [[{second}]] and [it](kb/concepts/n03.md).\n\n![[{second}#part]]\n\n[e](../src/b.txt 'embed')"
        }
    )


def retitle_linked_notes(repo, rng):
    for id in NOTES[:3]:
        write_note(repo, rng, id)


def add_or_delete_a_linked_note(repo, rng):
    id = rng.choice(NOTES[2:4])
    if (path := repo.root / f".rebasely/kb/concepts/{id}.md").exists():
        path.unlink()
    else:
        write_note(repo, rng, id)


def add_note(repo, rng):
    repo.note(f"new{rng.randrange(99)}", some_text(rng))


def write_templates(repo, rng):
    main = '{% extends "base.html" %}{% block footer %}<p>N {{ page.title }}</p>{{ super() }}{% endblock %}'
    number = str(rng.random())
    repo.write({"overrides/main.html": main.replace("N", number), "overrides/rebasely/sidebar.html": number})


EDITS = [
    write_note,
    write_decision,
    reword_decision,
    delete_note,
    break_note,
    write_map,
    write_code,
    write_image,
    commit,
    write_page,
    retitle_linked_notes,
    add_or_delete_a_linked_note,
    add_note,
    write_templates,
]
NAV = [{"Start": "kb/concepts/n01/"}, "index.md", {"More": [{"Log": "kb/decisions/"}, "page.md"]}]
SET_UPS = {
    "material": {"config": {"nav": NAV, "theme": {"features": ["navigation.footer"]}}},
    "custom_dir, minify and a blog": {
        "config": {
            "theme": {"custom_dir": "overrides"},
            "plugins": [
                "rebasely",
                "search",
                {"blog": {"blog_toc": True}},
                {"minify": {"minify_html": True}},
            ],
        },
        "flags": ["--dirty"],
    },
    "the mkdocs theme": {
        "config": {"theme": {"name": "mkdocs", "custom_dir": "overrides"}, "use_directory_urls": False},
        "flags": ["--dirty"],
    },
    "properdocs and no docs folder": {"config": {"docs_dir": ".rebasely"}, "program": "properdocs"},
    "no live reload": {"config": {}, "flags": ["--no-livereload"]},
}
RELOAD_SCRIPT = re.compile(rb"<script>\nvar livereload.*?</script>", re.DOTALL)
# Only a served page of the site's own shows its findings.
FINDINGS = re.compile(rb'<pre class="rb-notice"[^>]*>docs/.*?</pre>', re.DOTALL)


def comparable(name, content):
    if name == "search/search_index.json":
        index = json.loads(content)
        return index["config"], sorted(index["docs"], key=lambda each: each["location"])
    if name.startswith("sitemap.xml"):
        return sorted((gzip.decompress(content) if name.endswith(".gz") else content).split())
    return re.sub(rb"Build Date UTC.*", b"", RELOAD_SCRIPT.sub(b"", FINDINGS.sub(b"", content)))


def cold_build(repo, program="mkdocs"):
    result = repo.mkdocs("build", "-f", "mkdocs.yml", program=program)
    assert result.code == 0, result.output
    paths = {path.relative_to(repo.site).as_posix(): path for path in repo.site.rglob("*") if path.is_file()}
    return {name: comparable(name, path.read_bytes()) for name, path in paths.items()}


def differences(server, built, removed):
    def is_served(name):
        status, content = server.fetch(name)
        return status == 200 and comparable(name, content) == built[name]

    wrong = [name for name in built if not is_served(name)]
    return wrong + [name for name in removed if server.fetch(name)[0] != 404]


@pytest.fixture
def repo(tmp_path):
    repo, rng = Repo(tmp_path / "repo"), random.Random(0)
    for id in NOTES:
        write_note(repo, rng, id)
    for id in DECISIONS:
        write_decision(repo, rng, id)
    for edit in (write_map, write_code, write_page, write_templates):
        edit(repo, rng)
    post = "---\ndate: 2026-01-01\n---\n# Post\n\nAbout [[n00]]."
    return repo.write(
        {"docs/index.md": "# Home", "docs/blog/index.md": "# Blog", "docs/blog/posts/p.md": post}
    )


@pytest.mark.parametrize("name", SET_UPS)
def test_what_is_served_equals_a_cold_build_after_each_round_of_edits(repo, name):
    set_up, port, rng = SET_UPS[name], free_port(), random.Random(name)
    flags, program = set_up.get("flags", []), set_up.get("program", "mkdocs")
    urls = {"repo_url": "https://example.com/a/b", "site_url": f"http://127.0.0.1:{port}/team/"}
    repo.configure({"fail_on_error": False}, **urls, **set_up["config"]).commit()
    edits = [] if "--no-livereload" in flags else rng.sample(EDITS, len(EDITS))
    # Saves on their own come first, since a MkDocs build in the same round would hide their faults.
    rounds = [[], [retitle_linked_notes, write_image], *(edits[n::4] for n in range(4))] if edits else [[]]
    seen = set()
    with serving(repo, *flags, program=program, port=port, path="team/") as server:
        for edits in rounds:
            for edit in edits:
                edit(repo, rng)
            built = cold_build(repo, program)
            seen |= built.keys()
            server.until(partial(differences, server, built, seen - built.keys()))
