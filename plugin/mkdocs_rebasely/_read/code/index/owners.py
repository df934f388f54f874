"""Which components own a file."""

from collections import defaultdict

from ...._model.architecture import Architecture
from ...._model.files import FileSet
from ..languages import is_code, is_test, language_of
from ..languages.language import Resolved


class Owners:
    """Looks up the components whose `owns` covers a file."""

    def __init__(self, files: FileSet, architecture: Architecture) -> None:
        claims = defaultdict(list)
        for component in architecture.components.values():
            for path in files.select(component.owns):
                claims[path].append(component.name)
        self.by_file = {path: tuple(claims[path]) for path in sorted(claims)}
        self._files = files
        self._by_folder: dict[str, tuple[str, ...]] = {}

    def is_file(self, path: str) -> bool:
        return path in self._files

    def of_import(self, resolved: Resolved) -> tuple[str, ...]:
        if not resolved.files:
            return self.of(resolved.path)
        return tuple(dict.fromkeys(name for path in resolved.files for name in self.by_file.get(path, ())))

    def of(self, path: str) -> tuple[str, ...]:
        """The owners of a file, or of the code in a folder."""
        if path in self.by_file or path in self._files:
            return self.by_file.get(path, ())
        if path not in self._by_folder:
            code = (file for file in self._files.below(path) if is_code(file) and not is_test(file))
            names = (name for file in code if language_of(file) for name in self.by_file.get(file, ()))
            self._by_folder[path] = tuple(dict.fromkeys(names))
        return self._by_folder[path]
