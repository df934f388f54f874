"""Chooses the forge and the branch of each base by the settings in mkdocs.yml."""

import re
from pathlib import Path

from msgspec import Struct

from .._model.base import Base
from .forge import Forge

_MKDOCS_DEFAULT_EDIT_URIS = ("edit/master/docs/", "src/default/docs/")
_BRANCH_AND_PATH = re.compile(r"(?:^|/)(?:_?edit|blob|tree|src(?:/branch)?)/([^?{]+)")


class Hosting(Struct, frozen=True):
    """What mkdocs.yml says about its repository."""

    folder: Path
    docs_dir: Path
    repo_url: str
    edit_uri: str

    def forge(self, base: Base) -> Forge:
        if base.origin.url and not self.folder.is_relative_to(base.top):
            return Forge.of(base)  # It is in another repository.
        return Forge.of(base, self.repo_url, self._branch(base))

    def _branch(self, base: Base) -> str:
        """The branch that `edit_uri` names, if the user chose one."""
        match = _BRANCH_AND_PATH.search(self.edit_uri)
        if not match or (self.edit_uri in _MKDOCS_DEFAULT_EDIT_URIS and base.origin.branch):
            return ""
        # A branch may hold a slash, so only the folder after it shows where it ends.
        rest = match[1].rstrip("/")
        folder = f"/{self.docs_dir.as_posix().removeprefix(f'{base.top.as_posix()}/')}"
        if rest.endswith(folder):
            return rest.removesuffix(folder).removesuffix("/item")
        return rest.split("/")[0]
