"""Takes the recipes from the manual itself, so that what is tested is what users copy."""

import os

import yaml
from markdown_it import MarkdownIt

from helpers import PROGRAMS, PROJECT, Repo

FENCES = [
    token
    for page in (PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md")))
    for token in MarkdownIt().parse(page.read_text("utf-8"))
    if token.type == "fence"
]


def fence(text):
    """The one code block that holds the text."""
    (content,) = {each.content for each in FENCES if text in each.content}
    return content


def fences(language):
    return [each.content for each in FENCES if each.info.partition(" ")[0] == language]


def shell(repo, script, **variables):
    """Runs a script as GitHub runs a step, with this project's programs at hand."""
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    return repo.run("bash", "-e", "-c", script, env={"PATH": path} | variables)


def scripts(workflow):
    """The shell steps of a workflow, less the installation, which the tests' environment has done."""
    steps = (step for job in yaml.safe_load(workflow)["jobs"].values() for step in job["steps"])
    return [step for step in steps if "run" in step and "pip install" not in step["run"]]


def clone_of(sample, folder, **options):
    """A clone of the sample in which staleness fails nothing."""
    sample.git("clone", "--quiet", ".", str(folder))
    return Repo(folder, git=False).configure({"checks": {"stale": "info"}} | options)
