import json

import pytest

from helpers import text_of

CONFIG = {
    "main": "api/index.ts",
    "vars": {"MODE": "a"},
    "assets": {"binding": "ASSETS"},
    "r2_buckets": [
        {"binding": "FILES", "bucket_name": "files"},
        {"binding": "SPARE", "bucket_name": "spare"},
    ],
}


@pytest.fixture
def repo(repo):
    system = "components:\n  api: {kind: worker, owns: [api/**, lib/a.ts]}\n"
    files = {"wrangler.json": json.dumps(CONFIG), "api/index.ts": "", "lib/a.ts": ""}
    repo.note("setup").write(files | {".rebasely/architecture/system.yaml": system}).commit()
    return repo


def test_a_binding_that_code_reads_and_no_component_has(repo):
    reads = "env.MODE; env.ASSETS;\nenv.FILES.get(); env.FILES.put();"
    repo.write({"api/a.ts": reads, "api/b.ts": reads, "api/a.test.ts": "env.SPARE"})
    (found,) = repo.findings("unmapped-binding")
    assert (found.subject, found.path, found.line, found.severity) == ("FILES", "api/a.ts", 2, "info")
    assert "`kind: r2-bucket` and `binding: FILES`" in found.hint


def test_unowned_code_is_reported_once_for_each_folder_or_package(repo):
    reported = ["jobs/a/x.go", "jobs/b/x.rb", "lib/b.ts", "packages/a/src/x.ts", "packages/b/x.py"]
    manifests = ["packages/a/package.json", "packages/b/pyproject.toml", "other/.rebasely/kb/index.md"]
    aside = ["tests/a.py", "examples/a.ts", "scripts/a.py", "vite.config.ts", "a.d.ts", "other/a.ts", "a.sh"]
    repo.write(dict.fromkeys([*reported, *manifests, *aside], ""))
    assert [each.subject for each in repo.findings("unowned-code")] == [
        "jobs",
        "lib",
        "packages/a",
        "packages/b",
    ]


@pytest.mark.slow
def test_diff_shows_those_of_the_change_and_the_health_page_all(repo):
    repo.write({"old/a.ts": ""}).commit()
    repo.write({"api/a.ts": "env.FILES", "new/a.ts": ""})
    for format_ in ("text", "markdown"):
        shown = repo.cli("diff", "--base", "HEAD", "--format", format_).stdout
        assert "What the map lacks" in shown and "FILES" in shown and "new/a.ts" in shown
        assert "old" not in shown and "No change" not in shown
    (base,) = json.loads(repo.cli("diff", "--base", "HEAD", "--format", "json").stdout)["bases"]
    assert [each["subject"] for each in base["map_lacks"]] == ["FILES", "new"]
    repo.configure({"compare_to": "HEAD"}).build()
    health, changes = (
        text_of(repo.page(url).find(id="map-gaps").find_next("ul")) for url in ("kb/health/", "changes/")
    )
    assert (
        all(each in health for each in ("FILES", "new/", "old/"))
        and "new/" in changes
        and "old/" not in changes
    )
