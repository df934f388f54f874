"""Observers of the options for staleness and search, of embeds, and of the MCP tools' optional arguments."""

from released.repositories import add_sample, guide
from released.surface import command_facts, files_in, mcp_facts, site_facts

LATER_RULES = (
    "missing-symbol vanished-name unsupported unknown-status unmapped-binding unowned-code large-map"
)
EMBEDS = """
[A symbol](../../../src/retry/index.ts#decide "embed")

[Lines](../../../src/signing/index.ts#L1-L3 "embed")

[A flow](../../architecture/flows/publish.yaml "embed")

[A view](../../architecture/views/intake.yaml "embed")

![[0004-payloads-in-r2]]
"""


def staleness_options(repository):
    add_sample(repository)
    repository.must_run("mkdocs-rebasely", "review", "retry-schedule", "--ok")
    repository.commit("2026-12-21")
    repository.edit("src/signing/index.ts", "export ", "// Reworded.\nexport ")
    repository.commit("2026-12-22")
    variants = {
        "stale_on any": {"stale_on": "any"},
        "stale_on code": {"stale_on": "code"},
        "stale_on significant": {"stale_on": "significant"},
        "stale_on unknown": {"stale_on": "never"},
        "stale_since HEAD": {"stale_since": "HEAD"},
        "stale_since HEAD~1": {"stale_since": "HEAD~1"},
        "later rules set": {"checks": dict.fromkeys([*LATER_RULES.split(), "stale"], "ignore")},
    }
    for name, options in variants.items():
        repository.configure(options)
        yield from command_facts(repository, name, "check")
    repository.configure({})
    yield from command_facts(repository, "a changed comment", "check --base HEAD", "kb check --base HEAD~1")
    repository.configure({"stale_on": "code"})
    yield from command_facts(repository, "a changed comment", "kb list --format json")


def embeds_and_theme_search(repository):
    repository.configure({"search": "theme", "stale_since": "HEAD"})
    add_sample(repository)
    concept = "---\nid: deciding\ntype: concept\nowner: a\ndescribes: [src/retry/index.ts#decide]\n---\n# Deciding\n"
    repository.write(
        {
            ".rebasely/kb/guides/embeds.md": guide("embeds", EMBEDS),
            ".rebasely/kb/concepts/deciding.md": concept,
        }
    )
    repository.commit("2026-12-21")
    yield from site_facts(repository, "--strict")
    page = (repository.root / "site/kb/guides/embeds/index.html").read_text("utf-8")
    yield from (f"an embed shows {text}" for text in ("jittered", "202 Accepted", "128 KB") if text in page)
    if "search/search_index.json" in files_in(repository.root / "site"):
        yield "`search: theme` leaves the theme's index"


def mcp_arguments(repository):
    add_sample(repository)
    calls = [
        ("kb.list", {"type": "decision", "status": "Accepted", "limit": 2}),
        ("kb.list", {"state": "stale"}),
        ("kb.list", {"owner": "platform", "limit": 500}),
        ("kb.list", {"cursor": "no-such-cursor"}),
        ("kb.read", {"id": "retry-schedule", "only": ["text"], "limit": 1}),
        ("kb.context", {"path": "src/retry/index.ts", "only": ["notes"], "limit": 1}),
        ("arch.get", {"only": ["components", "connections"], "limit": 3}),
    ]
    yield from mcp_facts(repository, calls)


def skill(repository):
    listing = "import mkdocs_rebasely as package; print(package.__path__[0])"
    folder = repository.root / repository.must_run("python", "-c", listing).strip() / "skills"
    yield from (f"the package has skills/{name}" for name in files_in(folder))
