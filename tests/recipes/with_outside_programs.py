"""The manual's recipes that need actionlint, check-jsonschema, gh, jq, pre-commit or wrangler. `make recipes` runs these."""

import json
import re
import tempfile
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingUnixStreamServer

import pytest
import yaml

from helpers import PROJECT
from recipes.manual import clone_of, fence, fences, scripts, shell

BOT = {"login": "github-actions[bot]"}


@pytest.fixture
def clone(sample, tmp_path):
    return clone_of(sample, tmp_path / "clone")


def test_actionlint_and_shellcheck_pass_every_workflow(repo):
    workflows = [each for each in fences("yaml") if "\njobs:" in each]
    steps = fence("/tmp/docs/bin/mkdocs build")
    workflows.append(f"on: push\njobs:\n  docs:\n    runs-on: ubuntu-latest\n    steps:\n{steps}")
    repo.write({f".github/workflows/{number}.yml": each for number, each in enumerate(workflows)})
    result = shell(repo, "shellcheck --version && actionlint")
    assert len(workflows) >= 3 and result.code == 0, result.output


def test_the_gitlab_pipeline_fits_gitlabs_schema(repo):
    repo.write({".gitlab-ci.yml": fence("# .gitlab-ci.yml")})
    result = shell(repo, "check-jsonschema --builtin-schema vendor.gitlab-ci .gitlab-ci.yml")
    assert result.code == 0, result.output


def test_jq_lists_the_stale_notes(clone):
    clone.build()
    assert shell(clone, fence("jq -r")).stdout == "delivery retry-schedule\n"


def test_pre_commit_installs_and_runs_the_hook(clone, tmp_path):
    config = fence("id: mkdocs-rebasely-check").replace("<this project's git URL>", str(PROJECT))
    config = config.replace("<a commit or a tag>", clone.git("-C", str(PROJECT), "rev-parse", "HEAD"))
    clone.write({".pre-commit-config.yaml": config}).configure().commit()
    home = {"PRE_COMMIT_HOME": str(tmp_path / "cache"), "VIRTUALENV_NO_PERIODIC_UPDATE": "1"}
    result = shell(clone, "pre-commit run", **home)
    assert result.code == 0 and "Passed" in result.stdout, result.output
    clone.write({"src/signing/index.ts": (clone.root / "src/signing/index.ts").read_text() + "sign(1);\n"})
    result = shell(clone, "git add . && pre-commit run", **home)
    assert result.code == 1 and "review signatures --uncommitted" in result.stdout
    result = shell(clone.note("broken", "[[nothing]]"), "git add . && pre-commit run", **home)
    assert result.code == 1 and "error[missing-note]" in result.stdout


def test_wrangler_would_deploy_the_site_as_a_worker_of_its_own(clone, tmp_path):
    def dry_run(command):
        """The Worker that the command would deploy, and what it prints."""
        report = tmp_path / "report.jsonl"
        result = shell(
            clone,
            f"{command.strip().removeprefix('npx ')} --dry-run",
            WRANGLER_OUTPUT_FILE_PATH=str(report),
            WRANGLER_SEND_METRICS="false",
            WRANGLER_SEND_ERROR_REPORTS="false",
            # The banner looks for a newer version.
            WRANGLER_HIDE_BANNER="true",
            HOME=str(tmp_path),
            XDG_CONFIG_HOME=str(tmp_path),
        )
        assert result.code == 0, result.output
        return json.loads(report.read_text().splitlines()[-1])["worker_name"], result.stdout

    clone.write({"docs-site.jsonc": fence("// docs-site.jsonc")}).build()
    worker, output = dry_run("wrangler deploy --assets site")
    assert worker == "doorknock-api" and "env.LEDGER" in output
    worker, output = dry_run(fence("wrangler deploy"))
    assert worker == "my-project-docs" and "env.LEDGER" not in output
    assert f"from the assets directory {clone.site}" in output


class GitHub(BaseHTTPRequestHandler):
    """The comments of pull request 7, two to a page."""

    def answer(self, value, **headers):
        self.send_response(200)
        for name, text in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def body(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]

    def do_GET(self):
        address = "/repos/example/doorknock/issues/7/comments"
        start = int(re.fullmatch(rf"{address}\?(?:start=(\d+))?.*", self.path)[1] or 0)
        more = {"Link": f'<https://github.test/api/v3{address}?start={start + 2}>; rel="next"'}
        comments = self.server.comments
        self.answer(comments[start : start + 2], **(more if len(comments) > start + 2 else {}))

    def do_POST(self):
        assert self.path == "/repos/example/doorknock/issues/7/comments"
        self.server.comments.append({"id": len(self.server.comments), "user": BOT, "body": self.body()})
        self.answer({})

    def do_PATCH(self):
        number = int(self.path.removeprefix("/repos/example/doorknock/issues/comments/"))
        self.server.comments[number]["body"] = self.body()
        self.answer({})

    def parse_request(self):
        is_parsed = super().parse_request()
        self.path = self.path.removeprefix("/api/v3")
        return is_parsed

    def log_message(self, *arguments):
        pass


@pytest.fixture
def github():
    """A stand-in for GitHub, and the variables that send all of gh's requests to it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadingUnixStreamServer(f"{folder}/socket", GitHub) as server,
    ):
        Path(folder, "config.yml").write_text(yaml.safe_dump({"http_unix_socket": f"{folder}/socket"}))
        server.comments = []
        server.variables = {
            "GH_CONFIG_DIR": folder,
            "GH_HOST": "github.test",
            "GH_ENTERPRISE_TOKEN": "none",
            "GH_NO_UPDATE_NOTIFIER": "1",
            "DO_NOT_TRACK": "1",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_comment_workflow_keeps_one_comment_and_touches_no_other(clone, github, tmp_path):
    diff, comment = scripts(fence("gh api"))
    marker = comment["env"]["MARKER"]
    variables = github.variables | {"MARKER": marker, "NUMBER": "7", "RUNNER_TEMP": str(tmp_path)}

    def run(base="main"):
        pull_request = {"GITHUB_BASE_REF": base, "GITHUB_REPOSITORY": "example/doorknock"}
        return [shell(clone, step["run"], **variables, **pull_request).code for step in (diff, comment)]

    def others_comment(user, body):
        github.comments.append({"id": len(github.comments), "user": user, "body": body})

    others_comment({"login": "someone"}, f"{marker} is what it looks for")
    others_comment(BOT, "Coverage: 91%")
    clone.note("first")
    assert run() == [0, 0]
    others_comment(BOT, f"A preview, which quotes {marker}")
    before = [each["body"] for each in github.comments]
    assert len(before) == 4 and "First" in before[2] and "Second" not in before[2]

    clone.note("second")
    assert run() == [0, 0]
    assert run("no-such-branch") == [2, 1]
    after = [each["body"] for each in github.comments]
    assert "Second" in after.pop(2) and after == [*before[:2], before[3]]
