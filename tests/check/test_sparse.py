import json

SYSTEM = """
components:
  web: {kind: library, owns: [web/**], talks_to: [api]}
  api: {kind: worker, owns: [api/**, typo/**], talks_to: [cache]}
  cache: {kind: kv, binding: CACHE}
"""


def test_files_that_are_not_checked_out_give_one_notice_and_hide_no_other_fault(repo):
    config = json.dumps({"main": "a.ts", "kv_namespaces": [{"binding": "CACHE", "id": "1"}]})
    files = {
        "web/a.ts": "import '../api/a';",
        "api/a.ts": "export const a = env.CACHE;",
        "api/wrangler.json": config,
    }
    text = '[a](../../../api/a.ts#a "embed")\n\n[the folder](../../../api), [gone](../../../gone.ts)'
    repo.note("api", text, type="concept", describes=["api/a.ts#a", "api/**"])
    repo.write(files | {".rebasely/architecture/system.yaml": SYSTEM}).commit()
    whole = repo.findings()
    assert [finding.rule for finding in whole] == ["unmatched-pattern", "missing-file"]
    repo.git("sparse-checkout", "set", ".rebasely", "web")
    assert [finding.message for finding in repo.findings()] == [finding.message for finding in whole]
    (notice,) = repo.findings("sparse-checkout")
    assert "lacks 2 files, in api" in notice.message
    assert "nothing that --fix can mend" in repo.cli("check", "--fix").stdout
    assert "api/a.ts" not in repo.cli("diff", "--base", "HEAD").stdout
