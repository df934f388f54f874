"""What the names of compose files, of their folders and of services say about them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...files.paths import folder_of, is_installed
from ...languages import is_auxiliary_code, is_test

# In the order in which Compose prefers them.
_MAIN = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
_NAME = re.compile(
    r"(?:(?:[\w.-]+\.)?(?:docker-)?compose|[\w.-]+-docker-compose)(?:[._-].*)?\.ya?ml", re.IGNORECASE
)
_TESTING = r"tests?|testing|e2e|bench(?:marks?)?"
_FOR_TESTS = re.compile(
    rf"(?:^|[/_-])(?:{_TESTING}|examples?|samples?)/|(?:^|/)(?:e2e|tests?)[_-][^/]*/"
    rf"|(?:^|[/._-])(?:{_TESTING}|ci)[._-][^/]*$",
    re.IGNORECASE,
)
_TEST_WORD = re.compile(rf"{_TESTING}|playwright|cypress|pytest", re.IGNORECASE)
_DEPLOYMENT_WORD = re.compile(
    r"docker(?:files?)?|compose|containers?|deploy(?:ments?)?|infra(?:structure)?|(?:dev)?ops|config|build"
    r"|dev(?:elopment)?|prod(?:uction)?|staging|local|self|host(?:ed|ing)?|env(?:ironment)?s?|",
    re.IGNORECASE,
)


def is_compose_file(path: str) -> bool:
    """Whether a file is named as compose files are, and serves no test, example or tool."""
    if "ompose" not in path or not _NAME.fullmatch(posixpath.basename(path)):
        return False
    return not (is_test(path) or is_auxiliary_code(path) or is_installed(path) or _FOR_TESTS.search(path))


def is_main_file(path: str) -> bool:
    return posixpath.basename(path) in _MAIN


def file_groups(paths: Iterable[str]) -> Iterator[list[str]]:
    """The files that are loaded together: a folder's main file with its override, then each variant alone."""
    by_folder = defaultdict(list)
    for path in sorted(paths, key=lambda path: (path.count("/"), len(path), path)):
        by_folder[folder_of(path)].append(path)
    for files in by_folder.values():
        by_name = {posixpath.basename(path): path for path in files}
        main = [by_name[name] for name in _MAIN if name in by_name][:1]
        overrides = (name.replace(".", ".override.") for name in _MAIN)
        if main:
            yield (main := main + [by_name[name] for name in overrides if name in by_name][:1])
        yield from ([path] for path in files if path not in main)


def is_deployment_folder(folder: str) -> bool:
    """Whether a folder is named for how code is run, as `docker` and `self-hosted` are, not for a service."""
    words = re.split(r"[._-]", posixpath.basename(folder))
    return folder != "." and all(map(_DEPLOYMENT_WORD.fullmatch, words))


def home_of(folder: str) -> str:
    """The folder that a compose project is about: `shop` for one in `shop/deploy/prod`."""
    while is_deployment_folder(folder):
        folder = folder_of(folder)
    return folder


def is_named_for_tests(name: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z\d]+|[A-Z\d]+", name)
    return any(map(_TEST_WORD.fullmatch, words[:1] + words[-1:]))
