"""The manual's recipes that need only Python and git."""

import asyncio
import json
import os
import re
import shlex
from pathlib import Path

import pytest
import yaml
from mcp import Client, StdioServerParameters

from helpers import ENVIRONMENT, PROGRAMS
from recipes.manual import clone_of, fence, fences, scripts, shell


@pytest.fixture
def clone(sample, tmp_path):
    return clone_of(sample, tmp_path / "clone")


def test_the_pages_workflow_builds_a_sound_base_and_annotates_a_broken_one(clone):
    script = github_steps()
    assert shell(clone, script).code == 0 and (clone.site / "kb/index.html").is_file()
    result = shell(clone.note("broken", "[[nothing]]"), script)
    assert result.code == 1 and "::error file=.rebasely/kb/guides/broken.md,line=8," in result.stdout


def github_steps():
    return "\n".join(step["run"] for step in scripts(fence("deploy-pages")))


def gitlab_steps():
    return "\n".join(yaml.safe_load(fence("# .gitlab-ci.yml"))[".knowledge"]["script"][1:])


@pytest.mark.parametrize(
    ("steps", "variable", "site"),
    [(github_steps, "BASE", "site"), (gitlab_steps, "CI_MERGE_REQUEST_DIFF_BASE_SHA", "public")],
)
def test_a_stale_note_holds_its_pull_request_and_is_published_from_main(repo, steps, variable, site):
    settings = f"{fence('stale_since: !ENV')}      checks: {{vanished-name: error}}\n"
    repo.note("api", "See `limit`.", type="concept", describes=["src"]).configure()
    repo.write({"mkdocs.yml": f"site_name: A\ntheme: material\n{settings}", "src/a.py": "limit = 1\n"})
    fresh = repo.commit()
    stale = repo.write({"src/a.py": "most = 1\n"}).commit()
    repo.commit("Unrelated")
    held = shell(repo, steps(), **{variable: fresh})
    assert held.code == 1 and "`api` is stale" in held.stdout
    for variables in ({}, {variable: stale}):
        assert shell(repo, steps(), **variables).code == 0
        assert "rb-banner--stale" in (repo.root / site / "kb/concepts/api/index.html").read_text("utf-8")
    repo.git("clone", "--depth=1", repo.root.as_uri(), "shallow")
    shallow = shell(repo, f"cd shallow\n{steps()}")
    assert shallow.code == 1 and "shallow clone" in shallow.stdout


def test_the_steps_for_rebasely_actions_build_the_site(clone):
    _, *steps = yaml.safe_load(fence("/tmp/docs/bin/mkdocs build"))
    script = "\n".join(step["run"].replace("/tmp/docs/bin", str(PROGRAMS)) for step in steps)
    assert shell(clone, script).code == 0 and (clone.site / "kb/index.html").is_file()


def test_each_diff_command_shows_a_new_note(clone):
    for line in fence("# for the terminal").splitlines():
        result = shell(clone.note("brand-new"), line)
        assert result.code == 0 and "Brand new" in result.stdout


def test_the_fetch_for_a_shallow_clone_lets_diff_compare(sample, repo):
    repo.git("clone", "--quiet", "--depth=1", sample.root.as_uri(), "shallow")
    diff = "cd shallow; mkdocs-rebasely diff --base origin/main~1"
    assert shell(repo, diff).code == 2
    manual = (Path(__file__).parents[2] / "docs/changes.md").read_text("utf-8")
    (fetch,) = re.findall("`(git fetch --unshallow.*?)`", manual)
    assert shell(repo, f"cd shallow; {fetch}; cd ..; {diff}").code == 0


def test_zensical_builds_the_export(clone):
    result = shell(clone.write({"zensical.yml": fence("docs_dir: handbook")}), fence("zensical build"))
    assert result.code == 0 and (clone.site / "kb/concepts/intake/index.html").is_file()


def test_the_editor_settings_name_schemas_and_files_that_exist(clone):
    installed = Path(shell(clone, fence("importlib.resources")).stdout.strip())
    clone.build()
    for address, pattern in json.loads(fence("yaml.schemas"))["yaml.schemas"].items():
        name = address.removeprefix("https://docs.example.com/")
        assert (clone.site / name).read_bytes() == (installed.parent / name).read_bytes()
        assert list(clone.root.glob(pattern))


def test_the_skill_is_copied_and_each_command_that_it_names_works(clone):
    assert shell(clone, fence(".claude/skills")).code == 0
    skill = (clone.root / ".claude/skills/rebasely/SKILL.md").read_text("utf-8")
    assert yaml.safe_load(skill.split("---")[1]).keys() == {"name", "description"}
    examples = {
        "PATH...": "src/retry/index.ts",
        "src/part/**": "src/retry/**",
        "OLD-ID": "0004-payloads-in-r2",
        "OLD": "note:intake",
        "NEW": "arrival",
        "ID": "retry-schedule",
    }
    commands = re.findall(r"`mkdocs-rebasely\s([^`]+)`", skill)
    assert len(commands) == skill.count("mkdocs-rebasely") > 8
    for command in commands:
        result = clone.cli(*(examples.get(word, word) for word in shlex.split(command)))
        assert result.code == 0, (command, result.output)


def test_the_clients_settings_start_the_server(sample):
    path = {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    settings = json.loads(fence("mcpServers"))["mcpServers"]["rebasely"]

    async def read():
        async with Client(
            StdioServerParameters(**settings, cwd=sample.root, env=ENVIRONMENT | path)
        ) as client:
            return await client.call_tool("kb.read", {"id": "intake"})

    assert asyncio.run(read()).structured_content["id"] == "intake"


@pytest.mark.parametrize(
    "settings",
    [
        each
        for each in fences("yaml")
        if re.search(r"(?m)^(plugins|nav|theme|docs_dir):", each) and "handbook" not in each
    ],
    ids=lambda settings: "-".join(re.findall(r"\w+", settings)[-3:]),
)
def test_each_piece_of_mkdocs_yml_builds(repo, settings):
    for root in (".", "services/api", "services/web"):
        repo.note("local-dev", folder=f"{root}/.rebasely/kb")
    components = {name: {"kind": "external"} for name in ("pager", "mobile", "api", "db", "billing-api")}
    repo.note("0001-start", type="decision").note("0004-one-api", type="decision").write(
        {
            ".rebasely/architecture/system.yaml": yaml.safe_dump({"components": components}),
            "README.md": "# Read me\n",
            "AGENTS.md": "# Agents\n",
            "docs/index.md": "# Home\n",
            "docs/decisions/0001-start.md": "# 1. Start\n\n## Status\n\nAccepted\n",
            "overrides/main.html": '{% extends "base.html" %}',
        }
    )
    usual = {
        "site_name": "site_name: Test\n",
        "theme": "theme: material\n",
        "plugins": "plugins: [rebasely]\n",
    }
    missing = "".join(line for key, line in usual.items() if not re.search(f"(?m)^{key}:", settings))
    repo.write({"mkdocs.yml": missing + settings}).commit()
    repo.build()
    assert (repo.site / "kb/index.html").is_file()


def test_the_examples_of_the_folder_agree_with_each_other(repo):
    names = ("system.yaml", "views/delivery.yaml", "flows/publish.yaml")
    repo.write({f".rebasely/architecture/{name}": fence(f"# {name}") for name in names})
    repo.note("0001-one-queue", type="decision").write(
        {
            ".rebasely/kb/concepts/retries.md": fence("describes: [src/retry/**]"),
            "src/api/index.ts": "export default { fetch: (request, env) => env.LEDGER.exec('') };\n",
            "src/retry/index.ts": "export const WAIT = 1;\n",
            "wrangler.json": '{"name": "api", "main": "src/api/index.ts", "d1_databases": [{"binding": "LEDGER"}]}',
        }
    )
    result = repo.cli("check")
    assert result.code == 0, result.output


def test_the_style_sheets_take_effect(clone, serve, page):
    styles = fence("--rb-radius: 0") + fence("--rb-kind")
    clone.write({"docs/extra.css": styles}).configure(
        {"checks": {"stale": "info"}}, extra_css=["extra.css"]
    ).build()
    style = "(element, name) => getComputedStyle(element).getPropertyValue(name)"
    page.goto(f"{serve(clone.site)}kb/concepts/retry-schedule/")
    assert page.locator(".rb-banner--stale").evaluate(style, "border-top-right-radius") == "0px"
    assert page.locator(".rb-body").evaluate(style, "--rb-accent") == "#00695c"
    page.goto(f"{serve(clone.site)}architecture/")
    assert page.locator('svg [data-kind="worker"]').first.evaluate(style, "--rb-kind") == "#c2410c"
