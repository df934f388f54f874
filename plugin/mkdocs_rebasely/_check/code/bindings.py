"""Each binding is in a wrangler config, with the right kind."""

from collections import defaultdict
from collections.abc import Iterator

from ..._model.architecture import KINDS, Architecture, Component
from ..._model.code import Binding, CodeFacts
from ..._model.findings import Finding
from ..._model.suggestions import Vocabulary
from ..._model.truncate import first_few

MAX_NAMED = 3


def check_bindings(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    if code.lacks_a_config:
        return
    by_name = defaultdict(list)
    for config in code.configs:
        for binding in config.bindings:
            by_name[binding.name].append(binding)
    known = Vocabulary(by_name)
    for each in architecture.components.values():
        found = by_name.get(each.binding, [])
        if not each.binding or any(each.kind not in KINDS or binding.suits(each.kind) for binding in found):
            continue
        message, hint = _wrong_kind(each, found[0]) if found else _absent(each, code, known)
        yield each.finding("binding", each.binding_line, message, hint)


def _wrong_kind(component: Component, binding: Binding) -> tuple[str, str]:
    message = (
        f"`{component.name}` has the kind {component.kind}, but its binding `{binding.name}` is "
        f"under `{binding.section}` in {binding.path}:{binding.line}"
    )
    if (component.kind, binding.kind) == ("container", "durable-object"):
        fix = f"List the class `{binding.resource}` under `containers` there"
        return message, f"{fix}, or write `kind: durable-object`."
    return message, f"Write `kind: {binding.kind}`, or name another binding."


def _absent(component: Component, code: CodeFacts, known: Vocabulary) -> tuple[str, str]:
    start = f"`{component.name}` has the binding `{component.binding}`"
    option = "name the config with the `wrangler` option in mkdocs.yml"
    if not code.configs:
        hint = f"Commit a wrangler.jsonc or wrangler.toml, or {option}."
        return f"{start}, but no wrangler config was found", hint
    hint = known.hint(component.binding, f"Add the binding there, correct it here, or {option}.")
    return f"{start}, which is not in {first_few(code.configs, MAX_NAMED, lambda each: each.path)}", hint
