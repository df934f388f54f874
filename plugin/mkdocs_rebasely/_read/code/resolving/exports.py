"""Tells whether a re-export passes on a value or only types."""

from collections.abc import Mapping

from ..scanning.scan import Import, Use
from ..scanning.sources import Sources
from .modules import Modules

_MAX_HOPS = 20


class Exports:
    def __init__(self, sources: Sources, modules: Modules) -> None:
        self._sources, self._modules = sources, modules
        self._by_file: dict[str, Mapping[str, bool]] = {}

    def values(self, re_export: Import, target: str) -> list[str]:
        """The names of the values that it takes from the file."""
        exported = self._of(target, 0)
        if re_export.name == "*":
            return [name for name, is_value in exported.items() if is_value]
        return [re_export.name] if exported.get(re_export.name, True) else []

    def _of(self, path: str, hops: int) -> Mapping[str, bool]:
        """Each name that a file exports, and whether it is a value. `*` stands for unseen names."""
        if path in self._by_file:
            return self._by_file[path]
        scan = self._sources.scan(path)
        if not scan or hops > _MAX_HOPS:
            return {"*": True}
        # Stored before it is filled, as modules may export each other.
        self._by_file[path] = exported = dict.fromkeys(scan.exported_types, False)
        exported |= dict.fromkeys(scan.exports, True)
        for each in scan.imports:
            if each.use is Use.EXPORT:
                found = self._modules.resolve(path, each)
                theirs = self._of(found.path, hops + 1) if found else {"*": True}
                if not each.exported_as:
                    exported |= {
                        name: is_value for name, is_value in theirs.items() if not exported.get(name)
                    }
                else:
                    exported[each.exported_as] = (
                        any(theirs.values()) if each.name == "*" else theirs.get(each.name, True)
                    )
        return exported
