"""Real repositories and real builds, for every test."""

import gzip
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import yaml
from bs4 import BeautifulSoup

import forking
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.load import load
from mkdocs_rebasely._read.site.options import parse_options

PROJECT = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent
FILLER = "This paragraph is here to give the note enough words that nobody could mistake it for a stub. " * 3

ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
    "NO_MKDOCS_2_WARNING": "1",
}
# MkDocs wraps its messages to the terminal.
_WIDE = {"COLUMNS": "10000"}


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


class Repo:
    """A folder of files, in git unless told otherwise."""

    def __init__(self, root, git=True):
        self.root = Path(root).resolve()
        self.root.mkdir(parents=True, exist_ok=True)
        self.site = self.root / "site"
        if git:
            self.git("init", "--quiet", "--initial-branch=main")
            self.write({".gitignore": "site/\n"})

    def write(self, files):
        """Text is dedented, bytes are written as they are, and None deletes."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = textwrap.dedent(content).lstrip("\n").encode()
            path.write_bytes(content)
        return self

    def note(self, id, text="", *, type="guide", title=None, folder=".rebasely/kb", **frontmatter):
        """Writes a valid note. `superseded_by` becomes `superseded-by`, and a value of None drops its key."""
        fields = {"id": id, "type": type, "owner": "platform"}
        if type == "decision":
            fields["status"] = "accepted"
        fields |= {key.replace("_", "-"): value for key, value in frontmatter.items()}
        header = yaml.safe_dump({k: v for k, v in fields.items() if v is not None}, sort_keys=False)
        title = title or id.replace("-", " ").capitalize()
        content = f"---\n{header}---\n# {title}\n\n{textwrap.dedent(text).strip()}\n\n{FILLER}\n"
        return self.write({f"{folder}/{type}s/{id}.md": content.encode()})

    def configure(self, options=None, *, plugins=("search", "rebasely"), theme=None, **config):
        """Writes mkdocs.yml, and a home page unless `docs_dir` is given."""
        listed = [{"rebasely": options} if each == "rebasely" and options else each for each in plugins]
        theme = {"name": "material", "font": False} | (theme or {})
        if "docs_dir" not in config and not (self.root / "docs").exists():
            self.write({"docs/index.md": "# Home\n"})
        config = {"site_name": "Test", "theme": theme, "plugins": listed} | config
        return self.write({"mkdocs.yml": yaml.safe_dump(config, sort_keys=False)})

    def run(self, *command, cwd=None, env=None):
        environment = os.environ | ENVIRONMENT | _WIDE | (env or {})
        done = subprocess.run(
            command, cwd=self.root / (cwd or ""), env=environment, capture_output=True, text=True, timeout=300
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def _script(self, program, *arguments, cwd=None, env=None, is_limited=False):
        # A fork has done its imports already. Only git reads `GIT_TEST_` variables, but Python or a library
        # may read any other as it starts.
        if any(not name.startswith("GIT_TEST_") for name in env or ()):
            assert not is_limited
            result = self.run(PROGRAMS / program, *arguments, cwd=cwd, env=env)
        else:
            folder, environment = self.root / (cwd or ""), os.environ | ENVIRONMENT | _WIDE | (env or {})
            result = Result(*forking.run(program, arguments, folder, environment, is_limited))
        assert "Traceback" not in result.output, result.output
        return result

    def git(self, *arguments, env=None):
        result = self.run("git", *arguments, env=env)
        assert result.code == 0, result.output
        return result.stdout.strip()

    def commit(self, message="Change", day="2026-01-15"):
        moment = f"{day}T12:00:00+00:00"
        self.git("add", "--all")
        dates = {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}
        self.git("commit", "--quiet", "--allow-empty", "--message", message, env=dates)
        return self.git("rev-parse", "HEAD")

    def mkdocs(self, *arguments, program="mkdocs", **keywords):
        return self._script(program, *arguments, **keywords)

    def build(self, *flags):
        """A build that must pass; strict unless other flags are given."""
        if not (self.root / "mkdocs.yml").exists():
            self.configure()
        result = self.mkdocs("build", *(flags or ["--strict"]))
        assert result.code == 0, result.output
        return result

    def cli(self, *arguments, **keywords):
        return self._script("mkdocs-rebasely", *arguments, **keywords)

    def limited(self, program, *arguments, env=None):
        """Runs `mkdocs` or `mkdocs-rebasely` so that file permissions apply to it, even as root."""
        return self._script(program, *arguments, env=env, is_limited=True)

    def knowledge(self, **options):
        """The model, read in this process."""
        return load(parse_options(options, self.root))

    def findings(self, *rules, **options):
        """Those of the given rules; with none given, all errors and warnings."""
        found = Project(parse_options(options, self.root)).check(self.knowledge(**options))
        return [each for each in found if (each.rule in rules if rules else each.severity != "info")]

    def page(self, url):
        """A built page, by an address such as `kb/concepts/storage/`."""
        path = self.site / url
        return BeautifulSoup(
            (path / "index.html" if path.is_dir() else path).read_text("utf-8"), "html.parser"
        )


def text_of(element):
    return " ".join(element.get_text().split())


def places(findings):
    """Each as its rule, its file's name and its line."""
    return [(each.rule, each.path.rpartition("/")[2], each.line) for each in findings]


def files_with(folder, word):
    """The files below a folder that have a word, in any letter case, in their path or their bytes."""

    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return sorted(
        name
        for name, path in files.items()
        if word.lower().encode() in (name.encode() + content(path)).lower()
    )
