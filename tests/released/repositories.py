"""The repositories on which a release is recorded. Recordings depend on them: add new ones, change none."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

SAMPLE = Path(__file__).with_name("sample")
ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
    "NO_MKDOCS_2_WARNING": "1",
}
HEADINGS = (
    "## :rocket: Launch\n\n## Area m²\n\n## Reads & writes\n\n## 概要\n\n## Café `env.BLOBS`\n\n"
    "## Twice\n\n## Twice\n\n### 1. What's _this_?\n\nA claim.[^why]\n\n[^why]: A reason.\n"
)
FORMATS = {
    "mage": {
        "mage/metadata.json": '{"schema": "mage.v2", "mode": "in-repo", "project": "engine"}',
        "mage/notes/queue.md": "---\ntype: gotcha\ntags: [ops/queues]\n---\n# Queue\n\n## Limits\n\n[[cache]]\n",
        "mage/notes/cache.md": "---\ntags: [web/speed]\nsources: [mage/metadata.json]\n---\n# Cache\n",
        "mage/work/plan.md": "# Plan\n",
        "mage/decisions/0001-poll.md": "---\ntype: decision\nstatus: superseded\n---\n# Poll\n",
        "mage/decisions/0002-push.md": (
            "---\ntype: decision\nstatus: accepted\n---\n# Push\n\n## Relations\n\n- supersedes [Poll](0001-poll.md)\n"
        ),
    },
    "adr": {
        "doc/adr/README.md": "# Our decisions\n",
        "doc/adr/0001-poll.md": "# 1. Poll\n\n## Status\n\nSuperseded by [2. Push](0002-push.md)\n\n## Context\n\nWhy.\n",
        "doc/adr/0002-push.md": "# 2. Push\n\nDate: 2025-03-01\n\n## Status\n\nAccepted\n\n## Decision\n\nPush.\n",
        "doc/adr/web/0001-static.md": "---\nstatus: proposed\n---\n# Static pages\n",
    },
    "notes": {
        "vault/index.md": "# Vault\n\n[[Daily Notes]]\n",
        "vault/Daily Notes.md": "# Daily notes\n\n[[deploy#steps]] ![A dot](img/dot.svg)\n",
        "vault/health.md": "# A name that a page of ours has\n",
        "vault/ops/README.md": "# Operations\n",
        "vault/ops/deploy.md": "---\naliases: [ship]\ntags: [ops]\n---\n# Deploy\n\n## Steps\n\nShip it.\n",
        "vault/img/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>',
    },
    "based": {
        "billing/base.md": "---\nname: Billing\ntype: service\n---\nStart at [[invoices]].\n",
        "billing/.wiki/pages/invoices.md": "# Invoices\n\n## Numbers\n\n[[tax/rates]]\n",
        "billing/.wiki/pages/tax/rates.md": "# Rates\n",
        "billing/.memory/MEMORY.md": "# Memory\n\n[Rounding](topics/rounding.md)\n",
        "billing/.memory/topics/rounding.md": "# Rounding\n",
    },
}
FORMAT_OPTIONS = {
    "mage": {},
    "adr": {"format": "adr"},
    "notes": {"format": "notes", "root": "vault"},
    "based": {"format": "based", "root": "billing", "memory": True},
}


@dataclass
class Repository:
    """A git repository, and the checkout of this project whose programs are run in it."""

    root: Path
    checkout: Path
    programs: Path

    def __post_init__(self):
        self.root.mkdir(parents=True)
        self.run("git", "init", "--quiet", "--initial-branch=main")

    def run(self, program, *arguments):
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            [program, *arguments],
            cwd=self.root,
            env=os.environ | ENVIRONMENT | {"PATH": path},
            capture_output=True,
            text=True,
            timeout=600,
        )

    def must_run(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
        return done.stdout

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text, (name, old)
        self.write({name: text.replace(old, new, 1)})

    def commit(self, day):
        moment = f"{day}T12:00:00+00:00"
        self.must_run("git", "add", "--all")
        self.must_run("env", f"GIT_COMMITTER_DATE={moment}", "git", "commit", "-qmChange", f"--date={moment}")

    def configure(self, options, theme=None, plugins=(), **config):
        config = {
            "site_name": "Released",
            "repo_url": "https://github.com/example/doorknock",
            "theme": {"name": "material", "font": False} | (theme or {}),
            "plugins": ["search", *plugins, {"rebasely": options}],
        } | config
        self.write({"mkdocs.yml": json.dumps(config), ".gitignore": "/site/\n/out/\n"})
        if "docs_dir" not in config:
            self.write({"docs/index.md": "# Home\n\nStart at [[intake]].\n"})


def guide(id, text):
    return f"---\nid: {id}\ntype: guide\nowner: platform\n---\n# A guide\n\n{text}\n"


def add_sample(repository):
    """The sample as it was released, with one stale note."""
    shutil.copytree(SAMPLE, repository.root, dirs_exist_ok=True)
    repository.commit("2026-01-01")
    repository.edit("src/retry/index.ts", "export ", "export const PATIENCE = 3;\nexport ")
    repository.commit("2026-12-20")


def add_two_stale_notes(repository):
    """The sample, in which `signatures` has gone stale as well as `retry-schedule`."""
    add_sample(repository)
    repository.edit("src/signing/index.ts", "export ", "export const VERSION = 2;\nexport ")
    repository.commit("2026-12-21")


def change_sample(repository):
    """Uncommitted changes of every kind that `diff` shows, awkward names, and errors."""
    kb, architecture = ".rebasely/kb", ".rebasely/architecture"
    system, flow = f"{architecture}/system.yaml", f"{architecture}/flows/publish.yaml"
    repository.write({f"{kb}/guides/n{n}.md": guide(f"n{n}", "See [[ledger]].") for n in range(13)})
    repository.write(
        {
            f"{kb}/guides/headings.md": guide("headings", f"[[nothing]]\n\n{HEADINGS}"),
            f"{architecture}/views/outside.yaml": "components: [pager, receivers]\n",
            f"{architecture}/flows/pause-and-resume.yaml": "title: [\n",
        }
    )
    (repository.root / kb / "guides/revive-an-endpoint.md").unlink()
    (repository.root / kb / "guides/local-development.md").rename(repository.root / kb / "guides/local.md")
    repository.edit(f"{kb}/guides/local.md", "id: local-development", "id: local")
    repository.edit(f"{kb}/decisions/0006-public-key-signatures.md", "status: proposed", "status: accepted")
    repository.edit(f"{kb}/decisions/0004-payloads-in-r2.md", "128 KB", "256 KB")
    repository.edit("src/signing/index.ts", "export ", "export const VERSION = 2;\nexport ")
    repository.edit(
        system, "components:\n", "components:\n  index: {kind: external}\n  a/b: {kind: external}\n"
    )
    repository.edit(system, "The public HTTP API.", "The API.")
    repository.edit(system, "via: batches", "via: messages")
    repository.edit(f"{architecture}/views/intake.yaml", "api-keys, ", "")
    repository.edit(flow, "Publishing an event", "Publishing")
    repository.edit(flow, "202 Accepted", "202")
    repository.edit(flow, "from: dispatcher, to: ledger", "from: mailbox, to: ledger")
    repository.edit(flow, "  - { from: api, to: api-keys, label: find the key's tenant }\n", "")


def add_all_bases(repository):
    """The changed sample beside a base of each other format. Gives the options that name them."""
    for files in FORMATS.values():
        repository.write(files)
    add_sample(repository)
    change_sample(repository)
    bases = [
        {"root": ".", "name": "doorknock", "format": "rebasely"},
        "mage",
        {"root": "doc/adr", "name": "why", "format": "adr"},
        FORMAT_OPTIONS["notes"],
        FORMAT_OPTIONS["based"],
    ]
    return {"bases": bases, "compare_to": "HEAD", "fail_on_error": False}
