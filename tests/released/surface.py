"""Finds out what a checkout offers, by using it from outside.

Each observer takes an empty repository and yields facts: short lines about names and shapes, never about
wording. A later version keeps a release's promises if it yields at least the same facts.
"""

import asyncio
import json
import re
import shlex
import tomllib
from collections import Counter
from functools import partial

import yaml
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mcp import Client, StdioServerParameters

from released.repositories import (
    ENVIRONMENT,
    FORMAT_OPTIONS,
    FORMATS,
    add_all_bases,
    add_sample,
    change_sample,
    guide,
)

CLASSES = "rb-body rb-backlinks rb-banner--superseded rb-banner--stale rb-missing rb-diagram"
VARIABLES = "accent fg muted bg surface faint radius green blue amber red purple kind"
TEMPLATES = """
    page material note note-header banner-superseded banner-stale sidebar backlinks notebook group note-map
    health bases map-page architecture component view flow components views flows workflows changes parts
    map-parts filter diagram
"""
# What the releases' own templates of these names extend, and so what a user's copy of one extends.
EXTENDED_TEMPLATES = {
    **dict.fromkeys(("backlinks", "group", "note-map", "health", "bases", "workflows"), "page"),
    **dict.fromkeys(
        ("architecture", "component", "view", "flow", "components", "views", "flows"), "map-page"
    ),
}
RULES = """
    unreadable limit url-clash misplaced unknown-key shadowed-folder frontmatter duplicate-id missing-note stale
    missing-title missing-heading missing-file describes reviewed-in-future history-unavailable unindexed orphan
    stub supersession duplicate-number decision-status rewritten-decision links-to-superseded component
    unknown-component flow unmatched-pattern two-owners binding undeclared-connection unused-connection
    undeclared-step unscanned
"""
# The JSON fields whose values programs compare with, and not only show.
NAME_FIELDS = {"change", "field", "format", "kind", "severity", "state", "status", "type", "version"}
# The anchors of an export that come from a whole phrase of ours, which is free to improve.
WORDING = re.compile("code-that-no-|concepts-whose-|decisions-that-|flow-publishing-|not-compared-being-")
NOT_OURS = re.compile(r"assets/|search/|sitemap\.|404\.html")


def json_shape(value, path):
    """Each field with its type, and with its value if that is one of a fixed set."""
    if isinstance(value, dict):
        yield f"{path} is an object"
        # The keys of `details` are labels for readers.
        for key in () if path.endswith(".details") else value:
            yield from json_shape(value[key], f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path} is a list"
        for each in value:
            yield from json_shape(each, f"{path}[]")
    elif value is None:
        yield f"{path} can be null"
    elif path.rpartition(".")[2] in NAME_FIELDS:
        yield f"{path} can be {value}"
    else:
        yield f"{path} is a {type(value).__name__}"


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}


def site_facts(repository, *flags):
    """The addresses of a built site, and the anchors and documented classes of each page."""
    repository.must_run("mkdocs", "build", *flags)
    for address, path in files_in(repository.root / "site").items():
        if NOT_OURS.match(address):
            continue
        yield f"site: {address}"
        if address.endswith(".html"):
            page = BeautifulSoup(path.read_bytes(), "html.parser")
            ids = (each["id"] for each in page.select("article [id]"))
            yield from (f"site: {address}#{id}" for id in ids if not id.startswith(("rb-", "__")))
            yield from (f"site: {address} has .{name}" for name in CLASSES.split() if page.find(class_=name))
        elif path.name == "rebasely.json":
            model = json.loads(path.read_bytes())
            yield from json_shape(model, "rebasely.json: ")
            yield from (f"rebasely.json: {each['id']} is at {each['url']}" for each in model["notes"])


def export_facts(repository):
    """The addresses of an export, and the anchors that GitHub gives each page."""
    repository.must_run("mkdocs-rebasely", "export", "out")
    parser = MarkdownIt("commonmark").enable("table")
    for address, path in files_in(repository.root / "out").items():
        yield f"export: {address}"
        if address.endswith(".md"):
            page = BeautifulSoup(parser.render(path.read_text("utf-8")), "html.parser")
            yield from (f"export: {address}#{each['id']}" for each in page.select("a[id]"))
            seen = Counter()
            for heading in page.select("h2, h3, h4, h5, h6"):
                slug = re.sub(r"[^\w -]", "", heading.get_text().strip().lower()).replace(" ", "-")
                if not WORDING.match(slug):
                    yield f"export: {address}#{slug}{f'-{seen[slug]}' if seen[slug] else ''}"
                seen[slug] += 1


def command_facts(repository, state, *lines):
    """The exit code of each command line, and the shape of what it prints for programs."""
    for line in lines:
        done = repository.run("mkdocs-rebasely", *shlex.split(line))
        assert "Traceback" not in done.stderr, done.stderr
        yield f"{state}: `{line}` exits {done.returncode}"
        if "--format json" in line:
            yield from json_shape(json.loads(done.stdout), f"{state}: `{line}` prints ")
        for start in re.findall(r"(?m)^::(?:error|warning) file=.+?::|^\S+:\d+: error\[.+?\]:", done.stdout):
            yield f"{state}: `{line}` prints {start}"


def sample(repository):
    repository.configure({"checks": {"stale": "info"}})
    add_sample(repository)
    yield from site_facts(repository, "--strict")
    yield from export_facts(repository)
    site = repository.root / "site"
    sheets = BeautifulSoup((site / "kb/index.html").read_bytes(), "html.parser").select(
        "link[rel=stylesheet]"
    )
    styles = "".join((site / "kb" / each["href"]).read_text("utf-8") for each in sheets)
    yield from (
        f"styles use --rb-{name}" for name in VARIABLES.split() if re.search(rf"var\(--rb-{name}[,)]", styles)
    )
    yield from (f"styles colour {kind}" for kind in re.findall(r'\[data-kind="worker"\]', styles))


def changed_sample(repository):
    repository.configure({"compare_to": "HEAD", "fail_on_error": False}, site_url="https://example.com/docs/")
    add_sample(repository)
    change_sample(repository)
    yield from site_facts(repository)
    yield from export_facts(repository)


def prefix_and_flat_urls(repository):
    options = {"prefix": "book", "compare_to": "HEAD", "diagrams": "mermaid2"}
    repository.configure(options, plugins=["mermaid2"], use_directory_urls=False, docs_dir=".rebasely")
    add_sample(repository)
    yield from site_facts(repository)
    yield from export_facts(repository)


def other_format(name, repository):
    repository.write(FORMATS[name])
    repository.configure(FORMAT_OPTIONS[name])
    repository.commit("2026-01-01")
    yield from site_facts(repository)
    yield from export_facts(repository)


def several_bases(repository):
    repository.configure(add_all_bases(repository))
    yield from site_facts(repository)
    yield from export_facts(repository)
    yield from command_facts(repository, "bases", "kb list --format json", "diff --base HEAD --format json")


def templates(repository):
    """Overrides each template with a copy that has a marker in every block and macro, and at its end."""
    repository.configure(add_all_bases(repository), theme={"custom_dir": "overrides"})
    for name in TEMPLATES.split():
        if name in EXTENDED_TEMPLATES:
            text = f'{{% extends "rebasely/{EXTENDED_TEMPLATES[name]}.html" %}}'
            text += "{% block content %}{{ super() }}{% endblock %}"
        else:
            text = (repository.checkout / f"theme_overrides/rebasely/{name}.html").read_text("utf-8")
        marked = re.sub(r"(?=\{%[-+]?\s*end(?:block|macro))|\Z", f" OVERRIDDEN:{name}.html ", text)
        repository.write({f"overrides/rebasely/{name}.html": marked})
    blocks = "".join(
        f"{{% block {name} %}} OVERRIDDEN:workflows.html OVERRIDDEN:page.html#{name} {{% endblock %}}"
        for name in ("heading", "banners", "content")
    )
    repository.write(
        {
            "overrides/rebasely/workflows.html": '{% extends "rebasely/page.html" %}' + blocks,
            "overrides/main.html": '{% extends "base.html" %}{% block announce %} OVERRIDDEN:main.html {% endblock %}',
        }
    )
    repository.must_run("mkdocs", "build")
    for path in (repository.root / "site").glob("*/**/*.html"):
        for name in re.findall(r"OVERRIDDEN:([\w-]+\.html(?:#\w+)?)", path.read_text("utf-8")):
            yield f"an override of {name} takes effect"


def flags(repository):
    commands = ["", "check", "kb check", "arch check", "kb list", "context", "diff", "export", "init", "mcp"]
    yield from flag_facts(repository, *commands)


def flag_facts(repository, *commands):
    for command in commands:
        usage = repository.must_run("mkdocs-rebasely", *command.split(), "--help")
        for line in re.findall(r"(?m)^  (-\S.*?)(?:  |$)", usage):
            yield from (f"`{command}` takes {flag}" for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", line))
            for choices in re.findall(r"--format \[(.+)\]", line):
                yield from (f"`{command}` takes --format {each}" for each in choices.split("|"))


def commands(repository):
    run = partial(command_facts, repository)
    yield from run("empty", "--version", "check", "no-such-command")
    add_sample(repository)
    yield from run(
        "stale",
        "check",
        "arch check --format json",
        "kb check --check stale=info",
        "kb list --format json",
        "kb list --format github",
        "context src/retry/index.ts src/delivery/mailbox --format json",
        "diff --base no-such-branch",
        "check --check stale=loud",
        "export .rebasely/kb",
    )
    change_sample(repository)
    repository.edit(".rebasely/architecture/system.yaml", "      - { to: signing, via: import }\n", "")
    yield from run(
        "errors",
        "check --format json",
        "check --format github",
        "kb check --format json",
        "arch check",
        "kb list",
        "context src/api",
        "diff --base HEAD --format json",
        "diff --base HEAD --format markdown --check rewritten-decision=error",
        "export out",
    )


def options(repository):
    repository.write(
        {
            "service/.duragit/kb/guides/a.md": guide("a", "[[nothing]]"),
            "service/.duragit/architecture/system.yaml": "components:\n  db: {kind: d1, binding: DB}\n",
            "service/other.json": '{"name": "w"}',
            "service/deploy.json": '{"name": "w", "d1_databases": [{"binding": "DB"}]}',
        }
    )
    settings = {"root": "service", "wrangler": ["deploy.json"], "diagrams": "builtin"}
    variants = {
        "no exemption": {},
        "ignore by rule": {"ignore": [{"rule": "missing-note"}]},
        "ignore by path and subject": {"ignore": [{"path": ".duragit/kb/guides/*.md", "subject": "nothing"}]},
        "every rule set": {"checks": dict.fromkeys(RULES.split(), "ignore")},
        "another wrangler config": {"wrangler": "other.json", "ignore": [{"rule": "missing-note"}]},
        "an unknown option": {"colour": "red"},
    }
    for name, variant in variants.items():
        repository.configure(settings | variant)
        yield from command_facts(repository, name, "check -f mkdocs.yml")
    repository.configure(settings)
    yield f"an error: `mkdocs build` exits {repository.run('mkdocs', 'build').returncode}"
    yield from command_facts(repository, "an error", "kb check --root service")


def init(repository):
    repository.write({"src/main.py": "import json\n"})
    yield from command_facts(repository, "code alone", "init", "init --root .", "check")
    yield from (
        f"init writes {name}" for name in files_in(repository.root) if not name.startswith((".git/", "src/"))
    )


def mcp_tools(repository):
    add_sample(repository)
    repository.write({".rebasely/kb/guides/broken.md": guide("broken", "[[nothing]]")})
    calls = [
        ("kb.list", {}),
        ("kb.read", {"id": "retry-schedule"}),
        ("kb.read", {"id": ".rebasely/kb/decisions/0001-retry-in-the-queue.md"}),
        ("kb.read", {"id": "broken"}),
        ("kb.read", {"id": "nothing"}),
        ("kb.search", {"query": "retry"}),
        ("kb.context", {"path": "src/delivery/mailbox"}),
        ("arch.get", {}),
        ("arch.get", {"view": "intake"}),
        ("arch.get", {"component": "mailbox"}),
        ("arch.get", {"component": "nothing"}),
    ]
    yield from mcp_facts(repository, calls)


def mcp_facts(repository, calls):
    """The tools with their arguments, and the shape of the answer to each call."""

    async def session(flags, calls):
        program = str(repository.programs / "mkdocs-rebasely")
        server = StdioServerParameters(
            command=program, args=["mcp", *flags], cwd=repository.root, env=ENVIRONMENT
        )
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return tools, [(*call, await client.call_tool(*call)) for call in calls]

    for tools, results in (asyncio.run(session([], calls)), asyncio.run(session(["--underscores"], []))):
        for tool in tools:
            yield f"{tool.name} is {'read-only' if tool.annotations.read_only_hint else 'able to write'}"
            yield from (f"{tool.name} takes {name}" for name in tool.input_schema["properties"])
        for name, arguments, result in results:
            call = f"{name}({' '.join(f'{key}={value}' for key, value in arguments.items())})"
            if result.is_error:
                yield f"{call} is an error"
            else:
                assert json.loads(result.content[0].text) == result.structured_content
                yield from json_shape(result.structured_content, f"{call} answers ")


def packaging(repository):
    project = tomllib.loads((repository.checkout / "pyproject.toml").read_text("utf-8"))["project"]
    yield from (f"{project['name']} has the program {name}" for name in project["scripts"])
    yield from (
        f"{project['name']} has the plugin {name}" for name in project["entry-points"]["mkdocs.plugins"]
    )
    yield from (f"{project['name']} has the extra {name}" for name in project["optional-dependencies"])
    yield f"`python -m mkdocs_rebasely -h` exits {repository.run('python', '-m', 'mkdocs_rebasely', '-h').returncode}"
    listing = "import importlib.resources as r; print(*(p.name for p in (r.files('mkdocs_rebasely') / 'schemas').iterdir()))"
    yield from (
        f"the package has schemas/{name}" for name in repository.must_run("python", "-c", listing).split()
    )
    add_sample(repository)
    for hook in yaml.safe_load((repository.checkout / ".pre-commit-hooks.yaml").read_text("utf-8")):
        yield from (
            f"the hook {hook['id']} has {key}: {hook[key]}"
            for key in ("language", "always_run", "pass_filenames")
        )
        for arguments in ([], ["--check", "stale=info"]):
            code = repository.run(*shlex.split(hook["entry"]), *arguments).returncode
            yield f"stale: the hook {hook['id']} with {arguments} exits {code}"


def export_sample(repository):
    """Writes the export that is kept with a recording, into `out`."""
    repository.configure({})
    add_sample(repository)
    repository.must_run("mkdocs-rebasely", "export", "out")
