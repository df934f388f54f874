"""Validates the plugin's options, for every entry point."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from ..._model.findings import RULES, Severity, UsageError
from ..._model.options import PUBLISH, STALE_ON, BaseOptions, Exemption, Options
from ..._model.patterns import Pattern
from ..._model.suggestions import Vocabulary
from ..formats import FORMATS
from .forbid import parse_forbid

OPTION_NAMES = (
    "root",
    "format",
    "memory",
    "publish",
    "bases",
    "checks",
    "ignore",
    "forbid",
    "also_check",
    "prefix",
    "wrangler",
    "fail_on_error",
    "diagrams",
    "search",
    "compare_to",
    "stale_on",
    "stale_since",
)
_INHERITED = ("format", "memory", "publish")
"""The options that an entry of `bases` takes over, unless it has its own."""
_URL_SEGMENT = re.compile(r"\w[\w.-]*")


def parse_options(raw: Mapping[str, object], folder: Path, file_name: str = "mkdocs.yml") -> Options:
    """Checks the options of the mkdocs.yml in `folder`. Raises `UsageError`."""
    given = _mapping(raw, "the options", OPTION_NAMES)
    single = _base(given, folder, "")
    prefix = _text(given, "prefix").strip("/")
    if prefix and not all(_URL_SEGMENT.fullmatch(segment) for segment in prefix.split("/")):
        raise UsageError(f"`prefix` must be a plain folder name, like `handbook`, not `{prefix}`.")
    checks = _mapping(given.get("checks", {}), "`checks`", RULES)
    return Options(
        folder=folder,
        root=single.root,
        bases=tuple(_bases(given, folder)) or (single,),
        checks={rule: parse_level(rule, level) for rule, level in checks.items()},
        ignore=tuple(map(_exemption, _list(given, "ignore"))),
        forbid=parse_forbid(_list(given, "forbid"), folder / file_name),
        prefix=prefix,
        wrangler=tuple(_text({"wrangler": item}, "wrangler") for item in _list(given, "wrangler")),
        fail_on_error=_flag(given, "fail_on_error", default=True),
        diagrams=_choice(_text(given, "diagrams") or "builtin", "`diagrams`", ("builtin", "mermaid2")),
        search=(search := _text(given, "search")) and _choice(search, "`search`", ("builtin", "theme")),
        compare_to=_text(given, "compare_to"),
        stale_on=_choice(_text(given, "stale_on") or "any", "`stale_on`", STALE_ON),
        stale_since=_text(given, "stale_since"),
        file_name=file_name,
        also_check=tuple(map(_page_pattern, _list(given, "also_check"))),
    )


def parse_level(rule: str, level: object) -> Severity:
    _choice(rule, "a rule", RULES)
    return Severity(_choice(str(level), f"the level of `{rule}`", list(Severity)))


def _base(given: Mapping[str, object], folder: Path, name: str) -> BaseOptions:
    root, format_ = _text(given, "root"), _text(given, "format")
    return BaseOptions(
        root=(folder / root.replace("\\", "/")).resolve() if root else None,
        name=name,
        format=_choice(format_, "`format`", FORMATS) if format_ else "",
        memory=_flag(given, "memory", default=False),
        publish=(publish := _text(given, "publish")) and _choice(publish, "`publish`", PUBLISH),
    )


def _bases(options: Mapping[str, object], folder: Path) -> Iterator[BaseOptions]:
    names: set[str] = set()
    for entry in _list(options, "bases"):
        given = {"root": entry} if isinstance(entry, str) else entry
        given = _mapping(given, "an entry of `bases`", ("root", "name", *_INHERITED))
        if not (root := _text(given, "root")):
            raise UsageError("Each entry of `bases` needs a `root`, like `{root: services/api, name: api}`.")
        name = _text(given, "name") or (folder / root).resolve().name
        if not _URL_SEGMENT.fullmatch(name):
            raise UsageError(
                f"The base `{name}` needs a `name` of letters, digits and hyphens, for its URLs."
            )
        if name.casefold() in names:
            raise UsageError(f"Two entries of `bases` are named `{name}`. Give each a `name` of its own.")
        names.add(name.casefold())
        inherited = {key: options[key] for key in _INHERITED if key in options}
        yield _base(inherited | given, folder, name)


def _page_pattern(entry: object) -> Pattern:
    if not (text := _text({"also_check": entry}, "also_check")):
        raise UsageError('An entry of `also_check` is empty. Give a path, or a pattern such as "docs/**".')
    return Pattern(text)


def _exemption(entry: object) -> Exemption:
    given = _mapping(entry, "an entry of `ignore`", ("rule", "path", "subject"))
    rule, path, subject = (_text(given, key) for key in ("rule", "path", "subject"))
    if not (rule or path or subject):
        raise UsageError("An entry of `ignore` needs at least one of `rule`, `path` and `subject`.")
    return Exemption(_choice(rule, "a rule", RULES) if rule else "", Pattern(path) if path else None, subject)


def _mapping(value: object, what: str, known: Collection[str]) -> dict[str, object]:
    """A mapping's known keys. One with no value counts as absent, as an unset `!ENV` leaves it."""
    if not isinstance(value, Mapping):
        raise UsageError(f"{what.capitalize()} must be keys with values, not `{value}`.")
    return {
        _choice(str(key), f"a key of {what}", known): setting
        for key, setting in value.items()
        if setting is not None
    }


def _choice(typed: str, what: str, known: Collection[str]) -> str:
    if typed.lower() in known:
        return typed.lower()
    hint = Vocabulary(known).hint(typed, f"Choose from: {', '.join(known)}.")
    raise UsageError(f"`{typed}` is not valid as {what}. {hint}")


def _list(given: Mapping[str, object], key: str) -> list[object]:
    value = given.get(key, [])
    return value if isinstance(value, list) else [value]


def _text(given: Mapping[str, object], key: str) -> str:
    value = given.get(key, "")
    if not isinstance(value, str):
        raise UsageError(f"`{key}` must be text, not `{value}`. Put it in quotes.")
    return value.strip()


def _flag(given: Mapping[str, object], key: str, *, default: bool) -> bool:
    value = given.get(key, default)
    if not isinstance(value, bool):
        raise UsageError(f"`{key}` must be true or false, not `{value}`.")
    return value
