"""Follows docs/tutorial.md as a reader would, for its test and for its pictures."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from helpers import PROJECT, Repo
from recipes.manual import shell

# Where each picture is taken, and what it must show.
PICTURES = {
    "images/tutorial-note.png": ("kb/concepts/retries/", "MAX_DELAY"),
    "images/tutorial-superseded.png": ("kb/decisions/0002-double-the-wait/", "rb-banner--superseded"),
    "images/tutorial-stale.png": ("kb/concepts/retries/", "rb-banner--stale"),
}


@dataclass
class Step:
    """A block of commands with what it printed and what the page says it prints, or a picture."""

    script: str = ""
    output: str = ""
    code: int = 0
    shown_output: str | None = None
    picture: str = ""


def follow(folder):
    """Saves the files and runs the commands, and yields the repository after each step.

    `mkdocs serve` is left to the caller. A bare repository beside the example stands for GitHub.
    """
    repo = Repo(folder, git=False)
    repo.git("init", "--quiet", "--bare", "origin.git")
    tokens = MarkdownIt().parse((PROJECT / "docs/tutorial.md").read_text("utf-8"))
    for token, following in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
        if token.type == "inline" and token.children[0].type == "image":
            yield repo, Step(picture=token.children[0].attrs["src"])
        elif saved := re.search(r'title="(.+)"', token.info):
            repo.write({saved[1]: token.content})
        elif token.info == "sh" and token.content.startswith("mkdocs serve"):
            yield repo, Step(token.content)
        elif token.info == "sh":
            result = shell(repo, f"exec 2>&1\n{token.content}")
            if entered := re.search(r"(?m)^cd (.+)", token.content):
                repo = Repo(repo.root / entered[1], git=False)
                repo.git("remote", "add", "origin", "../origin.git")
            shown = following.content if following.info == "text" else None
            yield repo, Step(token.content, result.stdout, result.code, shown)
