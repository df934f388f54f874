"""Repositories with a change to review, and the commands that show it."""

import json
import shutil

import yaml
from click.testing import CliRunner

from helpers import PROJECT, Repo
from mkdocs_rebasely._cli import main

SYSTEM = ".rebasely/architecture/system.yaml"
FLOW = ".rebasely/architecture/flows/upload.yaml"


def invoke(repo, *arguments, root="."):
    where = ["--root", str(repo.root / root)] if root else ["-f", str(repo.root / "mkdocs.yml")]
    return CliRunner().invoke(main, [*arguments, *where], catch_exceptions=False)


def diff(repo, format, base="main", **keywords):
    result = invoke(repo, "diff", f"--base={base}", f"--format={format}", **keywords)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if format == "json" else result.stdout


def changes(repo, base="main", **keywords):
    """The lists of the only base that aren't empty, and the findings."""
    record = diff(repo, "json", base, **keywords)
    [only] = record["bases"]
    return {
        key: value
        for key, value in (only | {"findings": record["findings"]}).items()
        if value and isinstance(value, list)
    }


def marks(records, key):
    return {each[key]: each["change"] for each in records}


def flow(*steps, **fields):
    listed = [{"from": source, "to": target, "label": label} for source, target, label in steps]
    return yaml.safe_dump({"title": "An upload", "actors": ["browser"], "steps": listed} | fields).encode()


def system(**components):
    entries = {name: {"kind": "external"} | entry for name, entry in components.items()}
    return yaml.safe_dump({"components": entries}, sort_keys=False).encode()


def edit(repo, path, old, new):
    text = (repo.root / path).read_text("utf-8")
    assert old in text
    repo.write({path: text.replace(old, new).encode()})


def sample(folder):
    shutil.copytree(PROJECT / "sample_repo", folder)
    repo = Repo(folder)
    repo.commit()
    return repo


def rich_change(folder):
    """A branch with one change of every kind, part of it uncommitted."""
    repo = Repo(folder)
    talks = [{"to": "blobs", "via": "r2"}, {"to": "cache", "via": "kv"}, {"to": "ledger", "via": "sql"}]
    before = flow(
        ("api", "ledger", "write the audit row"),
        ("browser", "api", "PUT /files/:name"),
        ("api", "cache", "look for a copy"),
        ("api", "blobs", "stream the bytes"),
        ("api", "ledger", "count the upload"),
        ("api", "browser", "200 OK"),
    )
    repo.write({SYSTEM: system(api={"talks_to": talks}, blobs={}, cache={}, ledger={}), FLOW: before})
    repo.write({"src/put.ts": "1", "src/get.ts": "1"})
    repo.note("storage", type="concept", describes=["src/**"]).note("setup").note("obsolete")
    repo.note("0001-kv", type="decision").note("0002-r2", "Blobs go to R2.", type="decision")
    repo.configure({"compare_to": "main"}).commit()
    repo.git("switch", "--quiet", "--create", "topic")
    talks = [{"to": "blobs", "via": "s3"}, {"to": "ledger", "via": "sql"}, {"to": "jobs", "via": "queue"}]
    after = flow(
        ("browser", "api", "PUT /files/:name"),
        ("api", "blobs", "stream the bytes"),
        ("api", "jobs", "count the upload"),
        ("api", "browser", "201 Created"),
        ("jobs", "blobs", "scan the file"),
        ("api", "ledger", "write the audit row"),
    )
    components = system(api={"talks_to": talks}, blobs={"description": "Files."}, ledger={}, jobs={})
    repo.write({SYSTEM: components, FLOW: after, ".rebasely/kb/guides/obsolete.md": None}).commit()
    repo.note("0001-kv", type="decision", status="superseded", superseded_by="0003-jobs")
    repo.note("0002-r2", "Blobs go to S3.", type="decision").note("0003-jobs", type="decision")
    return repo.write({"src/put.ts": "2"})
