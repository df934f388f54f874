"""Faster equivalents for three things that Jinja does dozens of times for each page."""

from typing import Any

from jinja2 import Environment

_ABSENT = object()


def tune(env: Environment) -> None:
    # Jinja's own globals are a ChainMap, and its cache of templates keeps a list in order of use.
    env.make_globals = lambda d: {**env.globals, **d} if d else env.globals  # type: ignore[method-assign]
    env.cache = {}

    # Jinja's own raises two exceptions for a missing name, and most that Material asks for are missing.
    def attribute_or_item(obj: Any, attribute: str) -> Any:
        if (value := getattr(obj, attribute, _ABSENT)) is not _ABSENT:
            return value
        try:
            return obj[attribute] if hasattr(obj, "__getitem__") else env.undefined(obj=obj, name=attribute)
        except (TypeError, LookupError, AttributeError):
            return env.undefined(obj=obj, name=attribute)

    env.getattr = attribute_or_item  # type: ignore[method-assign]
