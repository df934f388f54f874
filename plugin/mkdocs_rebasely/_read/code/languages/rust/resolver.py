"""Follows Rust's paths through the trees of modules. Files are named from the top of the repository."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from ...files.manifests import Manifests
from ...files.paths import folder_of, join
from ..language import ImplicitUse, Import, ImportResolver, Resolved, Scanner, Use
from .cargo import Cargo
from .scanner import INLINE, USED

_DECLARATIONS = (Use.SUBMODULE, Use.TEST_SUBMODULE)


class _Module(Struct, eq=False):
    file: str
    folder: str
    """Where the files of its submodules are."""
    is_test: bool
    """Whether only tests, examples or benchmarks have it."""
    parent: "_Module | None" = None
    children: dict[str, "_Module"] = {}
    other_files: list[str] = []
    """Those that take the place of its file under another `cfg`, as on another platform."""

    @property
    def root(self) -> "_Module":
        module = self
        while module.parent:
            module = module.parent
        return module

    def below(self, names: tuple[str, ...] | list[str]) -> "_Module":
        """The module that a path leads to, or the last one on its way."""
        module = self
        for name in names:
            if not (inner := module.parent if name == "super" else module.children.get(name)):
                break
            module = inner
        return module

    def resolved(self, is_certain: bool) -> Resolved:
        return Resolved(self.file, is_certain, (self.file, *self.other_files) if self.other_files else ())


class RustResolver(ImportResolver):
    def __init__(self, manifests: Manifests, scan: Scanner) -> None:
        self._files, self._scan, self._cargo = manifests.files, scan, Cargo(manifests)
        self._modules_of = cache(self._read_modules)
        self._dependencies = cache(self._cargo.dependencies)
        self._edition = cache(self._cargo.edition)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        if not (package := self._cargo.package_of(importer)):
            return None
        # A macro may declare a module, or nothing may. Such a file still names the package's dependencies.
        own = self._modules_of(package).get(importer) or _Module(importer, "", is_test=True)
        module, names = own.below(imported.scope), imported.module.removeprefix("::").split("::")
        is_local = not imported.module.startswith("::") and (
            names[0] == "super" or names[0] in module.children
        )
        if names[0] in ("crate", "self"):
            target = (module.root if names[0] == "crate" else module).below(names[1:])
        elif self._starts_at_root(package, imported) and names[0] in module.root.children:
            target = module.root.below(names)
        elif is_local:
            target = module.below(names)
        elif dependency := self._dependencies(package).get(names[0]):
            folder, is_for_tests = dependency
            library = self._modules_of(folder).get(self._cargo.library(folder))
            is_certain = not (own.is_test or is_for_tests)
            return library.below(names[1:]).resolved(is_certain) if library else None
        else:
            return None
        return target.resolved(not own.is_test)

    def _starts_at_root(self, package: str, imported: Import) -> bool:
        """In the 2015 edition, the path of a `use` starts at the crate's root, and so does `::a`."""
        is_absolute = imported.name == USED or imported.module.startswith("::")
        return is_absolute and self._edition(package) == "2015"

    def manifests_of(self, importer: str) -> list[str]:
        return self._cargo.manifests_for(package) if (package := self._cargo.package_of(importer)) else []

    def implicit_uses(self, importer: str, text: str) -> Iterator[ImplicitUse]:
        package = self._cargo.package_of(importer)
        if package and (module := self._modules_of(package).get(importer)) and not module.parent:
            for folder, _ in self._dependencies(package).values():
                yield ImplicitUse(Resolved(self._cargo.library(folder)), 1, "which its Cargo.toml has")

    def _read_modules(self, package: str) -> dict[str, _Module]:
        """The module of each file in a package's crates. A file that several have counts for the first."""
        modules: dict[str, _Module] = {}
        for root in (path for path in self._cargo.targets(package) if path in self._files):
            is_test = root.removeprefix(f"{package}/").startswith(("tests/", "examples/", "benches/"))
            waiting = [_Module(root, folder_of(root), is_test)]
            while waiting:
                module = waiting.pop()
                if modules.setdefault(module.file, module) is module:
                    waiting += self._declare(module)
        return modules

    def _declare(self, outer: _Module) -> list[_Module]:
        """Adds the modules that a file declares to its own, and returns those with files of their own."""
        in_other_files = []
        for declaration in self._scan(outer.file).imports:
            if declaration.use not in _DECLARATIONS:
                continue
            parent = outer.below(declaration.scope)
            file, folder = outer.file, join(parent.folder, declaration.module)
            if not declaration.name:
                file = f"{folder}.rs" if f"{folder}.rs" in self._files else f"{folder}/mod.rs"
            elif declaration.name != INLINE:
                file = join(parent.folder if declaration.scope else folder_of(outer.file), declaration.name)
                folder = folder_of(file)
            if file in self._files:
                child = _Module(file, folder, parent.is_test or declaration.use is Use.TEST_SUBMODULE, parent)
                first = parent.children.setdefault(declaration.module, child)
                if first is not child:
                    first.other_files.append(file)
                if file != outer.file:
                    in_other_files.append(child)
        return in_other_files
