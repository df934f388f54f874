"""The sentences of a stale note that speak of the change, and what else to read again, in each output."""

import json

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from mcp_server.test_tools import Agent
from mkdocs_rebasely._model.rereading import Rereadings

CODE = """\
import { queue } from "./queue";

export const MAX_TRIES = 5;
const HEADER = "X-Attempt";

export function nextDelay(attempt) {
  return base * attempt;
}

export function giveUp(job) {
  queue.drop(job);
}
"""
TEXT = """\
Deliveries are retried. We stop after `MAX_TRIES`
attempts, which is five. Nothing is lost, see [[0001-queue]], [[0002-old]] and [[0004-secret]].

- The wait grows, as `nextDelay()` says.
- Each request has an X-Attempt header.

| Step | Code |
|---|---|
| The end | [It gives up](/src/retry.ts#giveUp) |

[The flow](../../architecture/flows/deliver.yaml)
"""
SENTENCE = "We stop after `MAX_TRIES` attempts, which is five."
PASSAGE = {
    "line": 10,
    "text": SENTENCE,
    "changes": [
        {
            "path": "src/retry.ts",
            "line": 3,
            "before": "export const MAX_TRIES = 5;",
            "after": "export const MAX_TRIES = 8;",
        }
    ],
}


@pytest.fixture
def repo(repo):
    repo.note("retries", TEXT, type="concept", describes=["src/**"])
    repo.note("0001-queue", type="decision")
    repo.note("0002-old", type="decision", status="superseded", superseded_by="0001-queue")
    repo.note("0003-limit", "[The limit](/src/retry.ts#MAX_TRIES)", type="decision")
    repo.note("0004-secret", "[The code](/src/retry.ts)", type="decision", private=True)
    repo.note("0005-end", "[The end](/src/retry.ts#giveUp)", type="decision")
    repo.note("0006-backlink", "See [[retries]].", type="decision")
    flow = "title: Deliver\nactors: [a, b]\nsteps: [{from: a, to: b, label: go}]\n"
    repo.write({"src/retry.ts": CODE, ".rebasely/architecture/flows/deliver.yaml": flow})
    repo.write({".rebasely/architecture/system.yaml": "components: {}\n"}).commit("Start")
    repo.git("switch", "--quiet", "--create", "work")
    return repo


def change(repo, *pairs):
    code = CODE
    for old, new in pairs:
        assert old in code
        code = code.replace(old, new)
    repo.write({"src/retry.ts": code}).commit()


def passages(repo):
    knowledge = repo.knowledge()
    return Rereadings(knowledge).of(knowledge.find("retries")).passages


def test_each_kind_of_evidence_gives_its_passage_and_the_strongest_is_first(repo):
    change(repo, ("= 5", "= 8"), ("X-Attempt", "X-Try"), ("base *", "base **"), ("drop", "park"))
    found = passages(repo)
    assert [(passage.text, [change.line for change in passage.changes]) for passage in found] == [
        (SENTENCE, [3]),
        ("Each request has an X-Attempt header.", [4]),
        ("The wait grows, as `nextDelay()` says.", [7]),
        ("| The end | [It gives up](/src/retry.ts#giveUp) |", [11]),
    ]
    assert found[0].span == (10, 24, 11, 24)


def test_with_no_evidence_there_is_no_passage_and_each_output_says_so(repo):
    change(repo, ('"./queue";\n', '"./queue";\nwarmUp();\n'))
    assert passages(repo) == ()
    for command in (["check"], ["review", "retries"], ["diff", "--base", "main", "--format", "markdown"]):
        assert "No sentence of the note" in repo.cli(*command).stdout
    assert "::warning file=src/retry.ts,line=2," in repo.cli("check", "--format", "github").stdout


def test_lines_that_only_moved_to_another_described_file_are_no_evidence(repo):
    kept, _, moved = CODE.partition("export function nextDelay")
    repo.write(
        {"src/retry.ts": kept.replace("= 5", "= 8"), "src/steps.ts": f"export function nextDelay{moved}"}
    )
    repo.commit()
    assert [passage.text for passage in passages(repo)] == [SENTENCE]


def test_every_output_leads_with_the_sentence_and_names_nothing_private(repo):
    change(repo, ("= 5", "= 8"))
    related = ["0003-limit", "deliver", "0001-queue", "0006-backlink"]
    findings = json.loads(repo.cli("check", "--format", "json").stdout)["findings"]
    (base,) = json.loads(repo.cli("diff", "--base", "main", "--format", "json").stdout)["bases"]
    agent = Agent(repo.root)
    for record in (
        next(finding for finding in findings if finding["rule"] == "stale"),
        *base["stale_notes"],
        agent.call("kb.read", id="retries"),
        *agent.call("kb.list", state="stale")["notes"],
    ):
        assert record["passages"] == [PASSAGE]
        assert [other["id"] for other in record["related"]] == related
    (record,) = json.loads(repo.cli("review", "retries", "--format", "json").stdout)["notes"]
    assert record["passages"] == [PASSAGE]
    flow = {
        "type": "flow",
        "id": "deliver",
        "title": "Deliver",
        "path": ".rebasely/architecture/flows/deliver.yaml",
    }
    assert flow in record["related"]

    review = repo.cli("review", "retries").stdout
    assert review.index(f"Line 10: {SENTENCE}") < review.index("Deliver") < review.index("--- src/retry.ts")
    assert f"Line 10: {SENTENCE}\n        src/retry.ts:3\n        - export" in repo.cli("check").stdout
    comment = repo.cli("diff", "--base", "main", "--format", "markdown").stdout
    assert comment.index(SENTENCE) < comment.index("Concepts whose") and "secret" not in comment
    annotations = repo.cli("check", "--format", "github").stdout.splitlines()
    (annotation,) = (line for line in annotations if "title=stale" in line)
    assert annotation.startswith("::warning file=src/retry.ts,line=3,") and SENTENCE in annotation


def test_a_sentence_and_a_line_of_code_stay_text(repo):
    text = "`MAX_TRIES` is 100%0A ##[error] ``` @someone <img src=x> [[0004-secret]] \x1b[2J."
    repo.note("retries", text, type="concept", describes=["src/**"]).commit()
    change(repo, ("= 5;", "= `\n```\n::error::<img src=y> \x1b`;"))
    annotations = repo.cli("check", "--format", "github").stdout
    comment = repo.cli("diff", "--base", "main", "--format", "markdown").stdout
    assert "100%250A" in annotations and "\n::error::" not in annotations
    for output in (annotations, comment, repo.cli("check").stdout):
        assert "@someone" in output and "\x1b" not in output and "##[" not in output
    page = BeautifulSoup(MarkdownIt().render(comment), "html.parser")
    assert not page.img and "secret" not in comment
    assert [text.parent.name for text in page.find_all(string=lambda text: "@someone" in text)] == ["code"]


@pytest.mark.parametrize("path", ["src/plan.md", "src/plan.mkd", "src/plan.mdc"])
def test_a_deleted_private_note_is_not_quoted(repo, path):
    repo.write({path: "---\nprivate: true\n---\nMAX_TRIES hides a layoff.\n"})
    repo.note("retries", "Mind `MAX_TRIES`.", type="concept", describes=["src/**"]).commit()
    repo.write({path: None}).commit()
    answer = Agent(repo.root).call("kb.read", id="retries")
    assert answer["state"] == "stale" and "layoff" not in json.dumps(answer)


def test_the_diff_of_a_symbol_has_the_numbers_of_its_file(repo):
    repo.note("retries", type="concept", describes=["src/retry.ts#giveUp"]).commit()
    change(repo, ("drop", "park"), ("= 5;\n", "= 5;\n\n"))
    assert "@@ -10,3 +11,3 @@" in repo.cli("review", "retries").stdout
