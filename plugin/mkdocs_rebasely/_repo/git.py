"""The way to git, through GitPython. Nothing here writes to a repository, fetches or prompts."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from threading import Lock
from typing import Any

from msgspec import Struct

SYMBOLIC_LINK, SUBMODULE = "120000", "160000"

# Git sets these for its hooks, and they would point every call at the hook's repository.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",  # For a git too old to know the line above.
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    # Git refuses any of these beside the one above.
    **dict.fromkeys(("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"), "0"),
    # Replacements and grafts are not cloned, so they would give one checkout a history of its own.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": "",
    "GIT_DIFF_OPTS": "",
    "GIT_FLUSH": "0",  # Or it writes to the pipe once for every commit.
}
# Only plumbing is run, which ignores most of the user's settings. These are those that it would obey.
_SETTINGS = (
    "color.ui=false",
    "core.fsmonitor=false",
    "core.safecrlf=false",
    "core.warnAmbiguousRefs=false",
    "diff.suppressBlankEmpty=false",
    "submodule.recurse=false",
)
_ENVIRONMENT_LOCK = Lock()


class GitError(Exception):
    """Git failed; the text is its reason, on one line."""


class GitMissingError(GitError):
    """There is no git program that can be run."""


class Git(Struct, frozen=True):
    """Git in one repository. A method that needs its answer raises `GitError`."""

    top: Path

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return self.run_with_warnings(*arguments, stdin=stdin)[0]

    def search(self, *arguments: str, stdin: bytes) -> bytes:
        """Runs a command that exits with 1 when it finds nothing."""
        return self.run_with_warnings("--no-literal-pathspecs", *arguments, stdin=stdin, worst_code=1)[0]

    def run_with_warnings(
        self, *arguments: str, stdin: bytes = b"", worst_code: int = 0
    ) -> tuple[bytes, str]:
        process = self._start(*arguments)
        output, errors = process.communicate(stdin)
        if not 0 <= process.returncode <= worst_code:
            reason = " ".join(decode_names(errors).split()).removeprefix("fatal: ")
            raise GitError(reason or f"git {arguments[0]} failed")
        return output, decode_names(errors)

    def user_name(self) -> str:
        """The name that a commit would have as its author, if git knows one."""
        return self.answer("var", "GIT_AUTHOR_IDENT").partition(" <")[0]

    def ignores(self, path: Path) -> bool:
        """Whether git would leave a file out. It need not exist."""
        return bool(self.answer("--no-literal-pathspecs", "check-ignore", "--", str(path)))

    def answer(self, *arguments: str) -> str:
        """The output as text, or nothing if git has no answer."""
        try:
            return decode_names(self.run(*arguments)).strip()
        except GitError:
            return ""

    @contextmanager
    def reader(self) -> Iterator[Callable[[str], bytes]]:
        """Reads any object by its id, or a file as `commit:path`. One process serves the whole block."""
        with _gitpython() as gitpython:
            command = gitpython.Git(self.top)

        def read(name: str) -> bytes:
            if command.cat_file_all is None:
                # GitPython refuses the longer ids of SHA-256, so the header has a stand-in for the id.
                layout = f"--batch={'0' * 40} %(objecttype) %(objectsize)"
                command.cat_file_all = self._start("cat-file", layout)
            try:
                return bytes(command.get_object_data(name)[3])
            except (ValueError, OSError) as error:
                command.clear_cache()  # In a partial clone, a missing object ends the process.
                raise GitError(f"the object {name} is missing") from error

        try:
            yield read
        finally:
            command.clear_cache()

    def list_commit(self, commit: str) -> Iterator[tuple[str, str, str]]:
        """The path, mode and object id of each file in a commit."""
        for entry in decode_names(self.run("ls-tree", "-r", "-z", commit)).split("\0")[:-1]:
            details, path = entry.split("\t", 1)
            mode, _, blob = details.split(" ")
            yield path, mode, blob

    def touched_since(self, commit: str, *options: str) -> set[str]:
        """The tracked files that may differ from a commit. `git diff` is exact, but writes to the index."""
        listing = self.run("diff-index", "--name-only", "--no-renames", "-z", *options, commit, "--")
        return set(decode_names(listing).split("\0")[:-1])

    def staged_since(self, commit: str) -> dict[str, str]:
        """The staged id of each file whose staged state differs from a commit. A deleted one has zeros."""
        options = ("--cached", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", "-z")
        fields = decode_names(self.run("diff-index", *options, commit, "--")).split("\0")
        records = zip(fields[::2], fields[1::2], strict=False)
        return {path: record.split(" ")[3] for record, path in records if not record.endswith("U")}

    def hash_files(self, paths: Iterable[str], command: Iterable[str] = ("hash-object",)) -> list[str]:
        """The blob that each would be if committed. Quoted in octal, a name may hold any character."""
        names = [b'"%s"\n' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path)) for path in paths]
        return self.run(*command, "--stdin-paths", stdin=b"".join(names)).decode().split() if names else []

    def exclude_files(self) -> list[Path]:
        """The files of ignore rules besides .gitignore, the strongest first. This needs no git program."""
        folder = self.top / ".git"
        personal = f"{os.environ.get('XDG_CONFIG_HOME') or '~/.config'}/git/ignore"
        with suppress(GitError), _gitpython() as gitpython:
            repository = gitpython.Repo(self.top, expand_vars=False)
            folder = Path(repository.common_dir)
            config = repository.config_reader()
            config.read()
            settings = {key.lower(): value for key, value in config.items("core")}
            personal = settings.get("excludesfile", personal)
        return [folder / "info/exclude", self.top / os.path.expanduser(personal)]  # noqa: PTH111 (never raises)

    def _start(self, *arguments: str) -> Any:
        with _gitpython() as gitpython:
            program = gitpython.Git.GIT_PYTHON_GIT_EXECUTABLE
            # Given a working folder that it can't enter, GitPython would use the current one instead.
            settings = (word for setting in _SETTINGS for word in ("-c", setting))
            command = [program, "-C", str(self.top), *settings, *arguments]
            return gitpython.Git(self.top).execute(command, istream=PIPE, as_process=True, env=_ENVIRONMENT)


@contextmanager
def _gitpython() -> Iterator[Any]:
    """GitPython, imported at first use. It can't unset a variable, so a hook's are hidden meanwhile."""
    with _ENVIRONMENT_LOCK:
        os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # Or importing it fails where git is missing.
        hidden = {name: os.environ.pop(name) for name in _HOOK_VARIABLES if name in os.environ}
        try:
            import git

            yield git
        except Exception as error:  # ImportError, OSError or one of its own, by the way that git is broken.
            raise GitMissingError("the git program could not be run") from error
        finally:
            os.environ.update(hidden)


def decode_names(output: bytes) -> str:
    """File names as text that can be printed. One in another encoding then names no file, and is not read."""
    return output.decode(sys.getfilesystemencoding(), errors="replace")


def repository_top(folder: Path) -> Path | None:
    """The top of a folder's repository, found without git, which may be missing or refuse the folder."""
    return next((candidate for candidate in (folder, *folder.parents) if is_repository(candidate)), None)


def is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git")
