"""Follows a renamed component or decision in the option `forbid`."""

from collections.abc import Iterator, Sequence

from ..._check.forbid import note_behind
from ..._model.forbid import ForbidRule, selected
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.patterns import Pattern
from ..plan import EditPlan
from ..yaml_editor import YamlEditor
from .named import Named
from .new_name import NewName
from .relink import with_name

_OPTION = ("plugins", "rebasely", "forbid")


def mend_rules(
    plan: EditPlan, rules: Sequence[ForbidRule], knowledge: Knowledge, old: Named, new: NewName
) -> None:
    """Edits the names, and reports each rule that would mean something else after the rename."""
    if not rules:
        return
    if isinstance(old.subject, Note):
        keys, texts = ["because"], dict(_new_reasons(rules, knowledge, old, new))
    else:
        keys, texts = ["from", "to"], _new_names(knowledge, old, new)
    # A list is inherited as a whole, so one file has all the rules.
    file = rules[0].file
    editor = YamlEditor(plan.read(file))
    if editor.replace(((*_OPTION, key), texts) for key in keys):
        plan.write(file, editor.file)
    else:
        plan.left += (
            f"{file}:{rule.because_line}: `because` must be changed by hand to `{texts[rule.because]}`."
            for rule in rules
            if "because" in keys and rule.because in texts
        )
        texts = {}
    for rule in rules:
        if old.kind == "component" and not _means_the_same(rule, texts, old, new):
            plan.left.append(
                f"{file}:{rule.line}: this entry of `forbid` does not treat `{new.name}` as it treated "
                f"`{old.name}`. Change its `from` or `to`."
            )


def _new_reasons(
    rules: Sequence[ForbidRule], knowledge: Knowledge, old: Named, new: NewName
) -> Iterator[tuple[str, str]]:
    """The old and the new text of each `because` that names the renamed note. An alias is left alone."""
    for rule in rules:
        if note_behind(rule, knowledge) is old.subject and (
            text := with_name(rule.because, old.name, new.name)
        ):
            is_moved = new.file.parent != old.file.parent and "/" in rule.because
            yield rule.because, old.base.qualified(new.id) if is_moved else text


def _new_names(knowledge: Knowledge, old: Named, new: NewName) -> dict[str, str]:
    """The new text for each way in which a rule may name the renamed component.

    A name without a base is left alone if another base has such a component too.
    """
    if old.kind != "component":
        return {}
    is_shared = sum(old.name in base.components for base in knowledge.bases) > 1
    starts = [f"{old.base.name}/"] if is_shared else [f"{old.base.name}/", ""]
    return {sign + start + old.name: sign + start + new.name for start in starts for sign in ("", "!")}


def _means_the_same(rule: ForbidRule, texts: dict[str, str], old: Named, new: NewName) -> bool:
    for patterns in (rule.sources, rule.targets):
        edited = [Pattern(texts.get(pattern.text, pattern.text)) for pattern in patterns]
        if bool(selected(patterns, [old.name], old.base.name)) != bool(
            selected(edited, [new.name], old.base.name)
        ):
            return False
    return True
