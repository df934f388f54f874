"""Reads mkdocs.yml without MkDocs, and so without running any of it."""

import os
from pathlib import Path
from typing import Any

import mergedeep
import yaml
from msgspec import Struct
from pathspec import GitIgnoreSpec
from yaml_env_tag import construct_env_tag

from ..._model.files import relative_path
from ..._model.findings import UsageError
from ..._repo.git import repository_top
from ..._repo.problems import UnreadableError
from ..._repo.text import decode
from ..formats.rebasely import FOLDER_NAMES
from ..yaml.nodes import explain_yaml_error

PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
CHECKED_SUFFIXES = (*PAGE_SUFFIXES, ".mdx", ".mdc")
_NEVER_BUILT = GitIgnoreSpec.from_lines([".*", "/templates/"])


class SiteConfig(Struct, frozen=True):
    """The settings of a mkdocs.yml."""

    file: Path
    values: dict[str, Any]

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def plugin(self) -> dict[str, Any] | None:
        """This plugin's options, or None if it is not listed."""
        return _our_options(self.values)

    def text(self, key: str) -> str:
        return str(self.values.get(key) or "")

    @property
    def docs_dir(self) -> Path:
        return (self.folder / (self.text("docs_dir") or "docs")).resolve()

    def files(self) -> dict[str, Path]:
        """The files in `docs_dir` by their paths there, with those that `hidden` names.

        Like MkDocs it follows symbolic links, but not out of the repository.
        """
        docs = self.docs_dir
        if any(name in docs.parts[-2:] for name in FOLDER_NAMES):
            return {}
        top, found = repository_top(self.folder) or self.folder, dict[str, Path]()
        for folder, folders, names in os.walk(docs, followlinks=True):
            here = Path(folder)
            above = {os.path.realpath(parent) for parent in (here, *here.parents)}
            folders[:] = [
                n for n in folders if not n.startswith(".") and os.path.realpath(here / n) not in above
            ]
            found |= {relative_path(here / name, docs): here / name for name in names}
        return {
            uri: path
            for uri, path in sorted(found.items())
            if not _NEVER_BUILT.match_file(uri)
            and os.path.isfile(path)
            and any(path.resolve().is_relative_to(start) for start in (docs, top))
        }

    def hidden(self) -> list[GitIgnoreSpec]:
        """The patterns of `exclude_docs` and `draft_docs`. Raises `UsageError`."""
        specs = []
        for key in ("exclude_docs", "draft_docs"):
            try:
                specs.append(GitIgnoreSpec.from_lines(self.text(key).splitlines()))
            except ValueError as error:
                raise UsageError(f"`{key}` in mkdocs.yml: {error}. Write it as in a .gitignore.") from error
        return [spec for spec in specs if spec.patterns]


def is_page(uri: str) -> bool:
    """Whether MkDocs makes a page of a file."""
    return uri.endswith(PAGE_SUFFIXES)


def _our_options(settings: dict[str, Any], is_group: bool = False) -> dict[str, Any] | None:
    plugins = settings.get("plugins")
    entries = plugins if isinstance(plugins, list) else [plugins]
    for entry in entries:
        named = entry if isinstance(entry, dict) else {str(entry): None}
        if "rebasely" in named:
            options = named["rebasely"] or {}
            # MkDocs' own switch for any plugin.
            return (
                {k: v for k, v in options.items() if k != "enabled"} if isinstance(options, dict) else options
            )
        # Material's `group` plugin lists plugins of its own.
        group = None if is_group else named.get("group")
        if isinstance(group, dict) and (options := _our_options(group, is_group=True)) is not None:
            return options
    return None


class _Loader(yaml.SafeLoader):
    """Resolves `!ENV`, and reads a value with any other tag as null."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def read_site_config(file: Path) -> SiteConfig:
    """Reads the file and those that it inherits from. Raises `UsageError`."""
    return SiteConfig(file.absolute().parent.resolve() / file.name, _values(file, ()))


def _values(file: Path, heirs: tuple[Path, ...]) -> dict[str, Any]:
    if file.resolve() in heirs:
        raise UsageError(f"{file} inherits from itself. Remove one `INHERIT`.")
    try:
        values = yaml.load(text := decode(file.read_bytes()), _Loader) or {}
    except (UnreadableError, yaml.MarkedYAMLError) as error:
        cause = error if isinstance(error, UnreadableError) else explain_yaml_error(error, text)
        raise UsageError(f"{file} can't be read at line {cause.line}: {cause}. {cause.hint}") from error
    except (OSError, yaml.YAMLError, ValueError, RecursionError) as error:
        raise UsageError(f"{file} can't be read: {' '.join(str(error).split())}") from error
    if not isinstance(values, dict):
        raise UsageError(f"{file} must be keys with values.")
    if parent := values.pop("INHERIT", None):
        values = mergedeep.merge(_values(file.parent / str(parent), (*heirs, file.resolve())), values)
    return values
