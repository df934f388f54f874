"""One small base with one of everything, built once for each theme."""

import pytest

from helpers import Repo

PALETTE = [
    {"media": "(prefers-color-scheme: light)", "scheme": "default"},
    {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
]
THEMES = {
    "material": {"palette": PALETTE, "features": ["search.highlight"]},
    "mkdocs": {"name": "mkdocs", "highlightjs": False},
    "readthedocs": {"name": "readthedocs", "highlightjs": False},
}
STORAGE = """
    Blobs live in one bucket, & <b>stay</b> there.

    See [[intake]], [[odd]], [[0001-queue]] and [[intake|the way in]], as a footnote says.[^1]

    ## Chores

    - [x] drop the old bucket
    - [ ] name the new one

    | Key | Value |
    |---|--:|
    | a_key_so_long_that_no_phone_could_ever_hold_it_whole | 12345678901234567890 |

    > [!WARNING]
    > This deletes the bucket, like [[intake]].

    [^1]: The footnote.
"""
FILES = {
    "docs/index.md": "# Home\n\nStart with [[storage]], not [[0001-queue]].\n",
    "src/api/index.ts": "export {};\n",
    "src/api/loose.ts": "export {};\n",
    "src/store.ts": "export {};\n",
    ".rebasely/kb/index.md": "# Handbook\n\nRead [[storage]] first.\n",
    ".rebasely/architecture/system.yaml": """
        components:
          api:
            kind: library
            description: Takes requests.
            owns: [src/api/**]
            talks_to: [{to: bank, via: https}]
          bank: {kind: external, description: Keeps the money.}
    """,
    ".rebasely/architecture/views/money.yaml": "description: Where it goes.\ncomponents: [api, bank]\n",
    ".rebasely/architecture/flows/pay.yaml": "title: Pay\nsteps:\n  - {from: api, to: bank, label: charge}\n",
    ".rebasely/workflows/broken.yml": "jobs: [unclosed\n  run: hush-broken\n",
    ".rebasely/workflows/ship.yml": """
        name: Ship <it>
        on: {push: {branches: [hush-branch]}, workflow_dispatch: null}
        env: {HUSH_TOP: hush-top}
        jobs:
          test:
            name: ${{ secrets.HUSH_NAME }}
            steps: [{run: hush-command}]
          deploy:
            name: Deploy it
            needs: test
            env: {HUSH_ENV: "${{ secrets.HUSH_TOKEN }}"}
            steps: [{uses: hush/action@v1, with: {key: hush-key}}]
          lost:
            needs: [biuld, "${{ secrets.HUSH_JOB }}"]
    """,
}


def write_base(root):
    repo = Repo(root).write(FILES)
    repo.note("storage", STORAGE, type="concept", title="Storage", describes=["src/store.ts"])
    repo.note(
        "intake",
        "Requests arrive here. A marmot hands them to [[storage]].",
        type="concept",
        title="Accepting a réquest",
        owner="edge",
        component="api",
        describes=["src/api/index.ts"],
    )
    repo.note("odd", "Oddities, and intake upon intake.", title='A <img src=x onerror=f()> & "b"')
    repo.note("drawn", "A picture.\n\n```mermaid\nflowchart LR\n  zebra --> yak\n```\n\nSee [[nowhere]].")
    for id, title, successor in [
        ("0001-queue", "0001 Retry with pigeons", "0002-sweep"),
        ("0002-sweep", "0002 Sweep the table", "0003-alarm"),
        ("0003-alarm", "0003 Set an alarm", None),
    ]:
        status = "superseded" if successor else "accepted"
        text = f"{title}, we said.\n\n## {title[5:]} again\n\n{title}."
        repo.note(id, text, type="decision", title=title, status=status, superseded_by=successor)
    repo.commit("Start")
    repo.write({"src/store.ts": "export const moved = 1;\n"}).commit("Move the store", day="2026-02-01")
    return repo


@pytest.fixture(scope="session")
def build_base(tmp_path_factory):
    def build(*, serve=None, files=None, options=None, **config):
        repo = write_base(tmp_path_factory.mktemp("reading")).write(files or {})
        if serve:
            config["site_url"] = serve(repo.site)
        options = {"fail_on_error": False} | (options or {})
        repo.configure(options, repo_url="https://example.com/team/app", **config)
        repo.log = repo.build("--clean").output
        return repo

    return build


@pytest.fixture(scope="session")
def themed(build_base):
    built = {}

    def site(theme):
        if theme not in built:
            built[theme] = build_base(theme=THEMES[theme])
        return built[theme]

    return site


@pytest.fixture(scope="session")
def small(themed):
    return themed("material")


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """A stale hub that links to ten of the 130 notes which link to it, all with long titles and sentences."""
    repo = Repo(tmp_path_factory.mktemp("crowded"))
    words = "several rather ordinary words " * 8
    paths = [f"src/some/deep/folder/module-{number}.ts" for number in range(5)]
    repo.note("hub", " ".join(f"[[note-{n:03}]]" for n in range(10)), type="concept", describes=["src/**"])
    for number in range(130):
        title = f"Note {number} on a subject that takes a good many words to name"
        repo.note(f"note-{number:03}", f"{words} [[hub]] {words}.", title=title, owner=f"team-{number % 2}")
    for number in range(8):
        repo.write(dict.fromkeys(paths, f"// {number}\n")).commit(words)
    repo.configure({"checks": {"stale": "info"}}, repo_url="https://example.com/team/app").build()
    return repo
