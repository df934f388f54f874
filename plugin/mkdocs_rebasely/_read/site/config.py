"""Reads mkdocs.yml without MkDocs, and so without running any of it."""

from pathlib import Path
from typing import Any

import mergedeep
import yaml
from msgspec import Struct
from pathspec import GitIgnoreSpec
from yaml_env_tag import construct_env_tag

from ..._model.findings import UsageError
from ..._repo.git import repository_top
from ..._repo.problems import UnreadableError
from ..._repo.text import decode
from ..formats.rebasely import FOLDER_NAMES
from ..yaml.nodes import explain_yaml_error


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

    def files(self, pattern: str = "*") -> dict[str, Path]:
        """The site's own files, by their paths within `docs_dir`. No link out of the repository counts."""
        docs = self.docs_dir
        if any(name in docs.parts[-2:] for name in FOLDER_NAMES):
            return {}
        excluded = GitIgnoreSpec.from_lines([".*", "/templates/"]) + self.hidden()
        top = repository_top(self.folder) or self.folder
        found = {path.relative_to(docs).as_posix(): path for path in sorted(docs.rglob(pattern))}
        return {
            uri: path
            for uri, path in found.items()
            if path.is_file()
            and not excluded.match_file(uri)
            and any(path.resolve().is_relative_to(each) for each in (docs, top))
        }

    def hidden(self) -> GitIgnoreSpec:
        """The patterns of `exclude_docs` and `draft_docs`. Raises `UsageError`."""
        excluded = GitIgnoreSpec([])
        for key in ("exclude_docs", "draft_docs"):
            try:
                excluded += GitIgnoreSpec.from_lines(self.text(key).splitlines())
            except ValueError as error:
                raise UsageError(f"`{key}` in mkdocs.yml: {error}. Write it as in a .gitignore.") from error
        return excluded


def _our_options(settings: dict[str, Any], is_group: bool = False) -> dict[str, Any] | None:
    plugins = settings.get("plugins")
    for entry in plugins if isinstance(plugins, list) else [plugins]:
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
