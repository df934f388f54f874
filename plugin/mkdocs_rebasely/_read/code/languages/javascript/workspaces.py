"""Which packages npm, Yarn or pnpm would link. Paths are relative to the top of the repository."""

from functools import cache

from ....._model.patterns import Pattern, covers
from ....._repo.problems import Problems
from ....yaml.fields import Fields
from ....yaml.nodes import parse_yaml
from ...files.manifests import Manifests
from ...files.paths import ancestors, join
from ...files.settings import Table, table, texts


class Workspaces:
    def __init__(self, manifests: Manifests) -> None:
        self._manifests = manifests
        self.root_of = cache(self._root_of)

    def _root_of(self, package: str) -> str:
        """The folder whose list of workspaces has the package, or nothing."""
        for root in ancestors(package):
            listed = self._manifests.read(join(root, "package.json")).get("workspaces")
            pnpm = self._manifests.read(join(root, "pnpm-workspace.yaml"), _parse_pnpm)
            globs = [*texts(listed), *texts(table(listed).get("packages")), *texts(pnpm.get("packages"))]
            patterns = [Pattern(f"{glob.rstrip('/')}/package.json") for glob in globs]
            if covers(patterns, f"{package.removeprefix(f'{root}/')}/package.json"):
                return root
        return ""


def _parse_pnpm(text: str, path: str) -> Table:
    problems = Problems(path, "")
    fields = Fields(parse_yaml(text, problems), problems, "it")
    return {"packages": [glob.text for glob in fields.texts("packages")]}


def satisfies(version: object, wanted: str) -> bool:
    """Whether a package's version is in a range, such as `^1.0.0`."""
    from semantic_version import NpmSpec, Version  # It is slow to import, and few repositories need it.

    try:
        return Version(str(version)) in NpmSpec(wanted)
    except ValueError:
        return False
