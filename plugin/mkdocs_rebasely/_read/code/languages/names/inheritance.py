"""Finds the types whose members are in scope within a type, since it is nested in them or inherits them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from .index import NameIndex, Projects, enclosing
from .records import Kind, Mention, Names, qualified

MAX_SUPERTYPES = 100

_Type = tuple[str, str]
"""A file, and the full name of a type that it declares."""


class Inheritance:
    def __init__(
        self,
        index: NameIndex,
        projects: Projects,
        names: Callable[[str], Names],
        files_of: Callable[[str, Mention], Sequence[str]],
    ) -> None:
        """`files_of` gives the files that a supertype's name leads to from a file."""
        self._index, self._projects, self._names, self._files_of = index, projects, names, files_of
        self._types_in, self._supertypes = cache(self._find_types), cache(self._find_supertypes)
        self.in_scope = cache(self._find_in_scope)

    def _find_in_scope(self, path: str, within: str) -> list[str]:
        """The full names of the types, the nearest first."""
        in_scope: dict[_Type, None] = {}
        for name in enclosing(within):
            holder, _, own_name = name.rpartition(".")
            if name not in self._types_in(path).get(own_name, ()):
                break
            # A partial type may get its supertypes in another file.
            match = self._index.find(self._projects.of(path), holder, [own_name], (Kind.TYPE,))
            parts = match.files if match else [path]
            waiting = [(part, name) for part in parts]
            while waiting and len(in_scope) < MAX_SUPERTYPES:
                if (found := waiting.pop(0)) not in in_scope:
                    in_scope[found] = None
                    waiting += self._supertypes(*found)
        return list(dict.fromkeys(name for _, name in in_scope))

    def _find_supertypes(self, path: str, name: str) -> list[_Type]:
        mentions = self._names(path).supertypes.get(name, ())
        return [found for mention in mentions for found in self._meant_by(path, mention)]

    def _meant_by(self, path: str, mention: Mention) -> Iterator[_Type]:
        for file in self._files_of(path, mention) or [path]:
            for name in self._types_in(file).get(mention.parts[-1], ()):
                if f".{name}".endswith(f".{'.'.join(mention.parts[-2:])}"):
                    yield file, name

    def _find_types(self, path: str) -> dict[str, list[str]]:
        """The full names of a file's types, by their own names."""
        types = defaultdict(list)
        for declaration in self._names(path).declarations:
            if declaration.kind is Kind.TYPE:
                types[declaration.name].append(qualified(declaration.holder, declaration.name))
        return types
