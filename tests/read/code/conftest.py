import pytest
import yaml

from helpers import Repo
from mkdocs_rebasely._check.code import check_code
from mkdocs_rebasely._model.base import Base
from mkdocs_rebasely._read.code import read_code
from mkdocs_rebasely._read.formats.rebasely.architecture import read_architecture
from mkdocs_rebasely._repo.cache import BuildCache
from mkdocs_rebasely._repo.tree import WorkTree


class Mapped(Repo):
    """A folder with a map, read and checked in this process."""

    def map(self, components, root="."):
        is_text = isinstance(components, str)
        text = components if is_text else yaml.safe_dump({"components": components}, sort_keys=False)
        return self.write({f"{root}/.rebasely/architecture/system.yaml": text})

    def base(self, root=".", wrangler=(), cache=None, has_places=True):
        tree = WorkTree((self.root / root).resolve())
        architecture = read_architecture(tree, ".rebasely/architecture")
        code = read_code(tree, architecture, wrangler, cache or BuildCache(), has_places=has_places)
        return Base("", "rebasely", tree.root, tree.files, architecture=architecture, code=code)

    def findings(self, **options):
        """Those of a build, which must be those of `check` too, though that parses fewer files."""
        found = list(check_code(self.base(**options)))
        assert list(check_code(self.base(**options, has_places=False))) == found
        return found

    def summary(self, **options):
        return [f"{each.severity} {each.rule} {each.subject}" for each in self.findings(**options)]

    def verdict(self, components, source, target):
        """Whether the code `requires` a connection, `supports` it, or shows `nothing` of it."""
        pair = f"{source} -> {target}"
        without = self.map(components).summary()
        declared = self.map(components | {source: components[source] | {"talks_to": [target]}}).summary()
        verdicts = [
            ("requires", [f"error undeclared-connection {pair}"], []),
            ("supports", [], []),
            ("nothing", [], [f"error unused-connection {pair}"]),
        ]
        return next((word for word, *found in verdicts if found == [without, declared]), (without, declared))


@pytest.fixture
def mapped(tmp_path):
    return Mapped(tmp_path / "repo", git=False)


@pytest.fixture
def mapped_in_git(tmp_path):
    return Mapped(tmp_path / "repo")
