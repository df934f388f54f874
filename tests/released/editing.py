"""Observers of the commands that change the user's files: `review`, `new`, `mv` and `check --fix`."""

import json
import re
import shutil
from functools import partial

import yaml

from released.repositories import add_all_bases, add_sample, add_two_stale_notes
from released.surface import command_facts, files_in, flag_facts

KB = ".rebasely/kb"
STORED_FOLDERS = (".rebasely", ".rebasely-reviews")
REVIEWED_NOTES = ("retry-schedule", "signatures")


def changed_file_facts(repository, state, line):
    """The exit code of a command line, and the files that it adds, changes and removes."""
    repository.must_run("git", "add", "--all")
    yield from command_facts(repository, state, line)
    changed = repository.must_run("git", "diff", "--name-status", "--no-renames").splitlines()
    added = repository.must_run("git", "ls-files", "--others", "--exclude-standard").splitlines()
    for entry in changed:
        status, path = entry.split("\t")
        yield f"{state}: `{line}` {'removes' if status == 'D' else 'changes'} {without_nonce(path)}"
    for path in added:
        yield f"{state}: `{line}` adds {without_nonce(path)}"
    if not changed and not added:
        yield f"{state}: `{line}` changes no file"


def without_nonce(path):
    return re.sub(r"\d{4}-\d\d-\d\d-\w+\.yaml$", "<date>-<random>.yaml", path)


def editing_flags(repository):
    yield from flag_facts(repository, "review", "new", "mv")


def review(repository):
    repository.configure({"stale_on": "significant"})
    add_two_stale_notes(repository)
    repository.edit(f"{KB}/concepts/retry-schedule.md", "A `Retry-After`", "See `decide`. A `Retry-After`")
    repository.commit("2026-12-22")
    repository.edit("src/retry/index.ts", "function decide(", "function judge(")
    repository.write({"test/retry.test.ts": "", "src/retry/index.test.ts": "export {};\n"})
    for name, path in files_in(repository.root / "src").items():
        repository.write({f"src/{name}": re.sub(r"\bdecide\b", "judge", path.read_text("utf-8"))})
    repository.commit("2026-12-23")
    run = partial(command_facts, repository)
    yield from run(
        "stale",
        "review",
        "review --format json",
        "review retry-schedule --format json",
        "review no-such-note",
        "kb list --format json",
        "check --format json",
        "diff --base HEAD~1 --format json",
    )
    yield from changed_file_facts(repository, "stale", "review retry-schedule --ok --format json")
    [written] = files_in(repository.root / ".rebasely-reviews").values()
    yield from (f"a review has the key {key}" for key in yaml.safe_load(written.read_text("utf-8")))
    repository.commit("2026-12-24")
    yield from run("reviewed", "kb list --format json", "context src/retry/index.ts --format json")
    repository.edit(
        "src/retry/index.ts", "const MINUTE = 60;", "const MINUTE = 61;\nconst SECOND = [1, 2, 3];"
    )
    repository.commit("2026-12-25")
    yield from changed_file_facts(repository, "stale again", "review retry-schedule --ok --format json")


def new(repository):
    repository.configure({})
    add_sample(repository)
    for line in (
        'new concept "Patience" --describes "src/retry/**" --component retry-policy --owner platform',
        'new guide "Rotate a secret" --owner platform',
        'new decision "Retry later" --supersedes 0003-a-mailbox-per-endpoint --owner platform',
        'new concept "Nothing" --describes "no/such/**" --owner platform',
    ):
        yield from changed_file_facts(repository, "sample", line)
    listed = json.loads(repository.must_run("mkdocs-rebasely", "kb", "list", "--format", "json"))
    yield from (f"{note['id']} has the status {note['status']}" for note in listed["notes"])


def new_in_a_base(repository):
    repository.configure(add_all_bases(repository))
    yield from changed_file_facts(repository, "bases", 'new decision "Stream" --in why')


def mv(repository):
    repository.configure({})
    add_sample(repository)
    yield from changed_file_facts(repository, "stale", "mv retry-schedule back-off")
    repository.must_run("mkdocs-rebasely", "review", "retry-schedule", "--ok")
    repository.commit("2026-12-21")
    for line in (
        "mv retry-schedule back-off",
        "mv intake arrival",
        "mv note:intake arrival",
        "mv view:intake accepting",
        "mv flow:publish announce",
        "mv component:pager alerts",
        "mv 0004-payloads-in-r2 payloads-in-a-bucket",
        "mv no-such-thing other",
    ):
        yield from changed_file_facts(repository, "reviewed", line)


def fix(repository):
    repository.configure({"checks": {"stale": "info"}})
    add_sample(repository)
    repository.edit(".rebasely/architecture/system.yaml", "      - { to: signing, via: import }\n", "")
    for line in ("check", "check --diff", "check --fix", "arch check --fix"):
        yield from changed_file_facts(repository, "a connection is missing", line)
    repository.must_run("git", "mv", "migrations", "schema")
    repository.commit("2026-12-22")
    yield from changed_file_facts(repository, "a folder has moved", "check --fix")


def store_folder(repository, destination):
    """Keeps the sample as the release leaves it after adding notes and reviewing the two stale ones."""
    add_two_stale_notes(repository)
    repository.must_run("git", "config", "user.name", "Test")
    for arguments in (
        ("new", "concept", "Keys", "--describes", "src/api/util.ts"),
        ("new", "guide", "Rotate a secret"),
        ("new", "decision", "Sign twice", "--supersedes", "0006-public-key-signatures"),
        ("mv", "view:intake", "accepting"),
        ("review", *REVIEWED_NOTES, "--ok"),
    ):
        repository.must_run("mkdocs-rebasely", *arguments)
    for folder in STORED_FOLDERS:
        shutil.copytree(repository.root / folder, destination / folder)
