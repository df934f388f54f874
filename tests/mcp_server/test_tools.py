"""The server, through the SDK's own client."""

import asyncio
import json
import random
import sys

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from helpers import ENVIRONMENT, PROGRAMS
from mkdocs_rebasely._cli import main
from mkdocs_rebasely._cli.settings import Settings
from mkdocs_rebasely._mcp import make_server
from mkdocs_rebasely._read.site.options import parse_options

TOOLS = ["kb.list", "kb.read", "kb.search", "kb.context", "arch.get"]


class Agent:
    """Calls a server in this process."""

    def __init__(self, root, underscores=False, **options):
        settings = Settings(parse_options(options, root))
        self.server = make_server(settings.project, settings.load, underscores=underscores)

    def ask(self, question):
        async def session():
            async with Client(self.server) as client:
                return await question(client)

        return asyncio.run(session())

    def call(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert result.is_error
        return result.content[0].text

    def found(self, query):
        return column(self.call("kb.search", query=query)["results"])


def column(records, key="id"):
    return [each[key] for each in records]


@pytest.fixture(scope="module")
def agent(sample):
    return Agent(sample.root)


def test_over_stdio_it_sees_edits_and_changes_nothing(repo):
    repo.note("setup", "Before.").configure({"compare_to": "not-fetched"}).commit()
    command = StdioServerParameters(
        command=str(PROGRAMS / "mkdocs-rebasely"), args=["mcp"], cwd=repo.root, env=ENVIRONMENT
    )

    async def session():
        async with Client(command) as client:
            tools = (await client.list_tools()).tools
            assert [each.name for each in tools] == TOOLS
            assert all(each.annotations.read_only_hint and each.description for each in tools)
            arguments = [each.input_schema.get("required", []) for each in tools]
            assert arguments == [[], ["id"], ["query"], ["path"], []]
            assert (
                (await client.call_tool("kb.read", {"id": "setup"}))
                .structured_content["text"]
                .startswith("Before.")
            )
            assert (await client.call_tool("kb.read", {"id": "new"})).is_error
            assert repo.git("status", "--porcelain", "--ignored") == ""
            repo.note("setup", "Après.").note("new", "See [[setup]].")
            note = (await client.call_tool("kb.read", {"id": "setup"})).structured_content
            assert note["text"].startswith("Après.") and column(note["backlinks"]) == ["new"]

    asyncio.run(session())


def test_underscores_leave_no_dotted_name(sample):
    agent = Agent(sample.root, underscores=True)
    tools = agent.ask(lambda client: client.list_tools()).tools
    assert [each.name for each in tools] == [name.replace(".", "_") for name in TOOLS]
    told = " ".join([agent.server.instructions, *(each.description for each in tools)])
    assert not any(name in told for name in TOOLS)


def test_without_the_extra_it_says_what_to_install(sample, monkeypatch):
    monkeypatch.delitem(sys.modules, "mkdocs_rebasely._mcp")
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    result = CliRunner().invoke(main, ["mcp", "--root", str(sample.root)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert 'pip install "mkdocs-rebasely[mcp]"' in result.stderr


def test_kb_list_gives_freshness_and_the_decision_in_force(agent):
    notes = {each["id"]: each for each in agent.call("kb.list")["notes"]}
    assert len(notes) == 17
    assert notes["retry-schedule"]["state"] == "stale"
    assert notes["0001-retry-in-the-queue"]["in_force_today"] == "0003-a-mailbox-per-endpoint"


@pytest.mark.parametrize(
    "id", ["retry-schedule", "[[retry-schedule]]", ".rebasely/kb/concepts/retry-schedule.md#a"]
)
def test_kb_read_takes_an_id_or_a_path_and_resolves_links(agent, id):
    note = agent.call("kb.read", id=id)
    assert (note["state"], note["changes"][0]["subject"]) == ("stale", "Tune <the> *waits*")
    assert "[one function](src/retry/index.ts#L15-L26)" in note["text"]
    assert "[a failed filter](.rebasely/kb/concepts/reshaping.md#when-a-filter-fails)" in note["text"]
    assert "Mailboxes" in [each.get("title") for each in note["links"]]
    assert "verify-a-signature" in column(note["backlinks"])


def test_kb_context_answers_for_a_file_that_is_yet_to_be_written(agent, sample):
    context = agent.call("kb.context", path="src/retry/new.ts")
    assert column(context["components"], "name") == ["retry-policy"]
    assert column(context["notes"])[0] == "retry-schedule"
    assert agent.call("kb.context", path=str(sample.root / "src/retry/new.ts")) == context


def test_arch_get_gives_the_whole_a_view_or_a_components_surroundings(agent):
    whole, view, around = (
        agent.call("arch.get", **each) for each in ({}, {"view": "intake"}, {"component": "api"})
    )
    assert (len(whole["views"]), len(whole["flows"])) == (2, 3)
    names = column(view["components"], "name")
    assert names == view["views"][0]["components"] and len(names) < len(whole["components"])
    assert view["connections"] == [
        each for each in whole["connections"] if {each["from"], each["to"]} <= set(names)
    ]
    assert column(around["components"], "name")[0] == "api" and around["notes"] == ["intake"]
    assert len(around["connections"]) == 6
    assert all(each["from"] == "api" and each["evidence"] for each in around["connections"])


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("kb.read", {"id": "mailbox"}, "Did you mean `mailboxes`?"),
        ("kb.read", {"id": ""}, "names no note"),
        ("kb.read", {"id": "README.md"}, "names no note"),
        ("kb.read", {"id": "src/retry/index.ts"}, "names no note"),
        ("kb.read", {"id": "../../../README"}, "names no note"),
        ("kb.read", {}, "id"),
        ("kb.context", {"path": "../sibling/a.ts"}, "outside the root"),
        ("kb.context", {"path": "src\\..\\..\\a.ts"}, "outside the root"),
        ("kb.context", {"path": "/elsewhere"}, "outside the root"),
        ("kb.context", {"path": "a\0/b"}, "outside the root"),
        ("arch.get", {"view": "intak"}, "Did you mean `intake`?"),
        ("arch.get", {"component": "zzz"}, "names no component"),
        ("arch.get", {"view": "intake", "component": "api"}, "not both"),
    ],
)
def test_a_wrong_call_gets_a_helpful_error(agent, tool, arguments, message):
    assert message in agent.error(tool, **arguments)


@pytest.mark.parametrize("path", ["src/retry/index.ts", "src/retry/new/file.ts", "src/retry/..", "."])
def test_kb_context_follows_a_symbolic_link_to_the_root_as_the_command_does(agent, sample, tmp_path, path):
    (tmp_path / "link").symlink_to(sample.root)
    linked = str(tmp_path / "link" / path)
    answer = agent.call("kb.context", path=linked)
    assert answer["components"] and answer == agent.call("kb.context", path=path)
    (printed,) = json.loads(sample.cli("context", linked, "--format=json").stdout)["context"]
    assert (printed["path"], printed["components"]) == (answer["path"], answer["components"])


def test_it_outlives_a_missing_or_broken_base(repo):
    agent = Agent(repo.root)
    assert "mkdocs-rebasely init" in agent.error("kb.list")
    repo.note("good", "[[nothing]]").write({".rebasely/kb/guides/bad.md": b"\xff"})
    assert "There is no architecture" in agent.error("arch.get")
    assert "bad.md:1: error[unreadable]" in agent.error("kb.read", id="bad")
    assert column(agent.call("kb.list")["problems"], "rule") == ["unreadable", "missing-note"]
    assert column(agent.call("kb.read", id="good")["problems"], "rule") == ["missing-note"]
    repo.write({".rebasely/architecture/system.yaml": "components: ["})
    assert "system.yaml:1: error[unreadable]" in agent.error("arch.get")
    repo.write({".rebasely/architecture/system.yaml": "components: {a: {kind: external}}"})
    assert column(agent.call("arch.get")["components"], "name") == ["a"]


def test_several_bases(repo):
    for name in ("api", "web"):
        repo.note("setup", folder=f"{name}/.rebasely/kb").note(f"only-{name}", folder=f"{name}/.rebasely/kb")
        repo.write(
            {f"{name}/.rebasely/architecture/system.yaml": f"components: {{{name}-x: {{kind: external}}}}"}
        )
    agent = Agent(repo.root, bases=[{"root": name, "name": name} for name in ("api", "web")])
    assert "`api/setup` or `web/setup`" in agent.error("kb.read", id="setup")
    assert [agent.call("kb.read", id=id)["id"] for id in ("web/setup", "only-api")] == [
        "web/setup",
        "api/only-api",
    ]
    assert column(agent.call("arch.get", component="web-x")["components"], "name") == ["web/web-x"]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("mailboxes", "mailboxes"),
        ("JITTER", "retry-schedule"),
        ("how do I verify signatures?", "verify-a-signature"),
        ("paused endpoints", "revive-an-endpoint"),
        ("0004", "0004-payloads-in-r2"),
        ("Retry-After", "retry-schedule"),
        ("hmac.compare_digest(", "verify-a-signature"),
    ],
)
def test_the_best_note_comes_first(agent, query, best):
    assert agent.found(query)[0] == best


def test_a_snippet_shows_the_words_where_they_stand(agent):
    hit = agent.call("kb.search", query="stretched")["results"][0]
    assert hit["heading"] == "Jitter and Retry-After"
    assert "Each wait is stretched" in hit["snippet"] and len(hit["snippet"]) <= 242


def test_a_superseded_note_is_marked_and_below_its_successors(agent):
    hits = agent.call("kb.search", query="Let the queue do the retrying")["results"]
    chain = [each for each in hits if each["id"][:4] in ("0001", "0002", "0003")]
    assert [(each["id"][:4], each["status"]) for each in chain] == [
        ("0003", "accepted"),
        ("0002", "superseded"),
        ("0001", "superseded"),
    ]


def test_words_are_found_in_any_script_and_spelling(repo):
    texts = {
        "ja": "これは再試行の概要です",
        "fr": "Un Café",
        "op": "Use `=>`",
        "en": "It retries",
        "hi": "यह किताब है",
        "r": "R25",
    }
    for id, text in texts.items():
        repo.note(id, text)
    agent = Agent(repo.root)
    queries = {
        "再試行": ["ja"],
        "概": ["ja"],
        "ｃａｆｅ": ["fr"],
        "=>": ["op"],
        "retry": ["en"],
        "किताब": ["hi"],
        "r2": [],
        " ": [],
    }
    assert {query: agent.found(query) for query in queries} == queries


def test_any_text_is_a_query(agent):
    pick = random.Random(1)
    pieces = [*"\"'()[]{}*+?\\^$|.-:%_ \n\0İß概\u0301🙂", "AND", "NEAR(", "null", "mailbox"]
    queries = ["".join(pick.choices(pieces, k=pick.randint(0, 8))) for _ in range(20)]
    for query in (*queries, "", "null", "[1]", "mailbox " * 100_000, "x" * 1_000_000):
        answer = agent.call("kb.search", query=query)
        assert len(answer["results"]) == min(answer["total"], 20)


def test_kb_list_filters_by_each_field_and_by_several(agent):
    notes = agent.call("kb.list")["notes"]
    for state in ("stale", "STALE"):
        assert column(agent.call("kb.list", state=state)["notes"]) == ["retry-schedule"]
    assert "'fresh', 'stale' or 'unknown'" in agent.error("kb.list", state="old")
    assert agent.call("kb.list", owner="Security")["notes"] == [n for n in notes if n["owner"] == "security"]
    old = agent.call("kb.list", type="decision", status="superseded")["notes"]
    assert column(old) == ["0001-retry-in-the-queue", "0002-sweep-the-ledger"]
    assert agent.call("kb.list", type="guide", status="accepted")["notes"] == []


@pytest.mark.parametrize(
    ("tool", "arguments", "parts"),
    [
        ("kb.list", {}, ["notes"]),
        ("kb.list", {"type": "decision"}, ["notes"]),
        ("kb.read", {"id": "mailboxes"}, ["text", "links", "backlinks"]),
        ("kb.context", {"path": "src"}, ["components", "notes", "decisions", "flows"]),
        ("arch.get", {}, ["components", "connections", "views", "flows"]),
        ("arch.get", {"component": "mailbox"}, ["components", "connections", "views", "flows", "notes"]),
    ],
)
def test_the_pages_add_up_to_the_whole_answer(agent, tool, arguments, parts):
    whole = agent.call(tool, **arguments)
    assert not {"next_cursor", "totals"} & whole.keys()
    pages = [agent.call(tool, **arguments, limit=3)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(agent.call(tool, **arguments, limit=3, cursor=cursor))
    assert len(pages) > 1 and any(pages[-1][part] for part in parts)
    assert pages[0]["totals"] == {part: len(whole[part]) for part in parts}
    for part in parts:
        assert [entry for page in pages for entry in page[part]] == list(whole[part])
        assert max(len(page[part]) for page in pages) <= (600 if part == "text" else 3)
    if tool != "kb.list":
        chosen = agent.call(tool, **arguments, only=[parts[1]])
        assert chosen == {key: value for key, value in whole.items() if key == parts[1] or key not in parts}


def test_descriptions_point_to_the_pages(agent):
    tools = agent.ask(lambda client: client.list_tools()).tools
    paged = [each.name for each in tools if "`limit`" in each.description and "`cursor`" in each.description]
    assert paged == ["kb.list", "kb.read", "kb.context", "arch.get"]


def test_a_cursor_that_would_skip_or_repeat_notes_is_refused(repo):
    agent = Agent(repo.note("b").note("c").note("d").root)
    cursor = agent.call("kb.list", limit=1)["next_cursor"]
    assert column(agent.call("kb.list", cursor=cursor)["notes"]) == ["c", "d"]
    for wrong in ("x", "1", f"-{cursor}", f"²{cursor}", "9" * 5000 + cursor):
        assert "Start again" in agent.error("kb.list", cursor=wrong)
    assert "limit" in agent.error("kb.list", limit=0)
    repo.note("a")
    assert "Start again" in agent.error("kb.list", cursor=cursor)


def test_an_embed_gives_a_section_in_full_but_only_the_place_of_code(repo):
    repo.write({"a.ts": "// Top.\n\nexport function retry() {\n  return SECRET;\n}\n"})
    repo.note("other", "## Part\n\nQuoted words.").note(
        "host", '[Retry](/a.ts#retry "embed")\n\n![[other#part]]'
    )
    repo.git("add", "a.ts")
    answer = Agent(repo.root).call("kb.read", id="host")
    assert "(a.ts#L3-L5" in answer["text"] and "> Quoted words." in answer["text"]
    assert "SECRET" not in json.dumps(answer)


def test_only_the_context_names_a_checked_page(repo):
    page = "---\ndescribes: [src/**]\n---\n# Zebra\n\nZebra stripes.\n"
    repo.note("intro").write({"src/a.py": "A = 1\n", "README.md": page}).commit()
    agent = Agent(repo.root, also_check=["README.md"])
    assert [note["path"] for note in agent.call("kb.context", path="src/a.py")["notes"]] == ["README.md"]
    assert "README" not in json.dumps([agent.call("kb.list"), agent.call("kb.search", query="zebra")])
