"""The entries of the option `forbid`, which name connections that must not exist."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from .patterns import Pattern


class ForbidRule(Struct, frozen=True):
    sources: tuple[Pattern, ...]
    targets: tuple[Pattern, ...]
    file: Path
    """The mkdocs.yml that holds it, or the file that it is inherited from."""
    line: int
    because: str = ""
    """The id of the decision behind it."""
    because_line: int = 1


def selected(patterns: Sequence[Pattern], names: Iterable[str], base_name: str) -> list[str]:
    """The components that a list takes in. The last match decides, and `base/name` names one in a base."""

    def is_selected(name: str) -> bool:
        for pattern in reversed(patterns):
            if pattern.matches(name) or ("/" in pattern.glob and pattern.matches(f"{base_name}/{name}")):
                return not pattern.is_exclusion
        return False

    return list(filter(is_selected, names))


def forbidden_pairs(
    rules: Iterable[ForbidRule], names: Sequence[str], base_name: str
) -> dict[tuple[str, str], ForbidRule]:
    """The first rule against each source and target among the components of a base."""
    pairs: dict[tuple[str, str], ForbidRule] = {}
    for rule in rules:
        targets = selected(rule.targets, names, base_name)
        for source in selected(rule.sources, names, base_name):
            for target in targets:
                if source != target:
                    pairs.setdefault((source, target), rule)
    return pairs
