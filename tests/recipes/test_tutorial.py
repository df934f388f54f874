"""The tutorial's commands, run in order."""

import re
from contextlib import ExitStack

from helpers import PROJECT
from recipes.manual import fence, scripts, shell
from recipes.tutorial import PICTURES, follow
from serving import serving


def as_pattern(shown):
    """A line of dots stands for any lines. Commits and dates differ from one reader to the next."""
    pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
    return re.sub(r"\b[0-9a-f]{7}\b|\d{4}\\-\d\d\\-\d\d", r"[\\w-]+", pattern)


def test_the_tutorial_leads_from_code_to_a_published_site(tmp_path):
    pictures = []
    with ExitStack() as running:
        for repo, step in follow(tmp_path):
            if step.script.startswith("mkdocs serve"):
                server = running.enter_context(serving(repo))
            elif step.picture:
                server.wait(*PICTURES[step.picture])
                pictures.append(step.picture)
            else:
                assert step.code == step.script.count("# exits 1"), step.output
                assert not step.shown_output or re.fullmatch(as_pattern(step.shown_output), step.output), (
                    step.output
                )
    assert pictures == list(PICTURES) and all((PROJECT / "docs" / each).is_file() for each in pictures)
    published = repo.git("-C", "../origin.git", "show", "gh-pages:kb/concepts/retries/index.html")
    assert "uniform" in published and "rb-banner--stale" not in published
    repo.git("push", "--quiet", "origin", "main")
    (check,) = scripts(fence("name: Notes"))
    assert shell(repo, check["run"], GITHUB_BASE_REF="main").code == 0
