"""Runs the git program."""

import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Git sets these for its hooks, and they would point every call at the hook's repository.
_LOCATING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# A build writes nothing, fetches nothing and asks nothing.
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",  # For a git too old to know the line above.
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_FLUSH": "0",  # Or it writes to the pipe once for every commit.
    "LC_ALL": "C",
}


class GitError(Exception):
    """Git failed; the text is its reason, on one line."""


class GitMissingError(GitError):
    pass


@dataclass(frozen=True, slots=True)
class Git:
    top: Path

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        inherited = {name: value for name, value in os.environ.items() if name not in _LOCATING_VARIABLES}
        try:
            result = subprocess.run(
                ["git", "-c", "core.fsmonitor=false", *arguments],
                cwd=self.top,
                env=inherited | _ENVIRONMENT,
                input=stdin,
                capture_output=True,
                check=False,
            )
        except OSError as error:
            raise GitMissingError(f"the git program could not be run ({error.strerror})") from error
        if result.returncode:
            reason = re.sub(r"\s+", " ", result.stderr.decode(errors="replace")).strip()
            raise GitError(reason.removeprefix("fatal: ") or f"git {arguments[0]} failed")
        return result.stdout

    def answer(self, *arguments: str) -> str:
        """The output as text, or nothing if git has no answer."""
        try:
            return self.run(*arguments).decode(errors="replace").strip()
        except GitError:
            return ""

    def hash_files(self, paths: Iterable[str]) -> list[str]:
        """The blob that each would be if committed. Quoted in octal, a name may hold any character."""
        names = (b'"%s"\n' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path)) for path in paths)
        return self.run("hash-object", "--stdin-paths", stdin=b"".join(names)).decode().split()


def repository_top(folder: Path) -> Path | None:
    """Found without git, which may be missing or refuse the folder. In a worktree, `.git` is a file."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
