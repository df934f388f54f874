"""Compares two versions of a file by their tokens: which lines changed, and in what way."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from ...._model.mentions import WORD, is_code_like
from ...._model.passages import ChangedLine
from .edits import Edit, Hunk, Token, find_hunks
from .symbols import symbols_of
from .tokens import END, TEXT, CodeSyntax

# Names, numbers and operators, by which the size of a change and of its file are measured.
_SIZED = re.compile(r"[\w$]+|[-+*/%<>!&|^~?]+=*|==+")
_NUMBER = re.compile(r"-?\.?\d[\w.+-]*")
_TRUTH = re.compile(r"true|false|True|False")
# In settings and in strings, these words are truth values as well.
_SWITCH = re.compile(r"true|false|yes|no|on|off|enabled|disabled", re.IGNORECASE)
_OPERATOR = re.compile(r"[-+*/%<>!&|^~]+=*|\?\?=?|==+|\.\.[=<]?|and|or|not|in|is")
_CLOSERS = {")", "]", "}", END}
_MIN_VALUE_LENGTH, _MAX_VALUE_LENGTH = 3, 200
_MAX_REPLACED_TOKENS = 3


class TokenDifference(Struct, frozen=True):
    """How the tokens of two versions of a file differ."""

    changed: int = 0
    """How many were added, removed or replaced, apart from those of imports and annotations."""
    size: int = 0
    """How many the old version had."""
    lines: tuple[ChangedLine, ...] = ()
    """The changed lines, those of imports and annotations last."""
    replaced: dict[str, set[str]] = {}
    """For each removed word, what took its place. That is empty in a hunk where more has changed."""
    changes_value: bool = False
    """A number, truth value or operator was replaced, or an edit has nothing but those and punctuation."""


def compare(old: CodeSyntax, new: CodeSyntax) -> TokenDifference:
    hunks = list(find_hunks(old.logic, new.logic))
    changed, replaced = 0, defaultdict[str, set[str]](set)
    for hunk in hunks:
        before = Counter(_sized(token.text for edit in hunk.edits for token in edit.removed))
        after = Counter(_sized(token.text for edit in hunk.edits for token in edit.added))
        removed, added = before - after, after - before
        changed += max(removed.total(), added.total())
        for word in removed:
            replaced[word].update(added if len(removed) == len(added) == 1 else [""])
    versions = _Version(old), _Version(new)
    lines: dict[tuple[int, str, str], ChangedLine] = {}
    for hunk in (*hunks, *find_hunks(old.imports_and_types, new.imports_and_types)):
        for line in _changed_lines(hunk, *versions):
            lines.setdefault((line.line if line.after else line.old_line, line.before, line.after), line)
    size = len(_sized(token for tokens in old.logic.values() for token in tokens))
    edits = [edit for hunk in hunks for edit in hunk.edits]
    changes_value = _changes_value(
        edits if new.tree is None else [edit for edit in edits if not _is_spacing(edit)]
    )
    return TokenDifference(
        changed or min(len(hunks), 1), size, tuple(lines.values()), dict(replaced), changes_value
    )


def _sized(tokens: Iterable[str]) -> list[str]:
    return _SIZED.findall(" ".join(tokens))


def _changes_value(edits: Sequence[Edit]) -> bool:
    for removed, added in edits:
        old, new = ({_kind(token) for token in tokens} for tokens in (removed, added))
        if (old & new) - {"name", "sign"} or (old and old <= {"number", "truth"}):
            return True
        if removed and added and all(_SWITCH.fullmatch(token.text) for token in (*removed, *added)):
            return True
        if "name" not in old | new and not _only_closes((*removed, *added)):
            return True
    # An edit may only end what another begins, as when a statement is wrapped in a call. Otherwise it moved.
    closers = [edit for edit in edits if _only_closes((*edit.removed, *edit.added))]
    has_moved = any(edit.removed for edit in closers) and any(edit.added for edit in closers)
    return has_moved or 0 < len(closers) == len(edits)


def _is_spacing(edit: Edit) -> bool:
    """Whether an edit only adds spaces to a string of words, or takes some out."""
    return all(token.text.isspace() and WORD.search(token.whole) for token in (*edit.removed, *edit.added))


def _only_closes(tokens: Iterable[Token]) -> bool:
    return all(token.text in _CLOSERS and not token.whole for token in tokens)


def _kind(token: Token) -> str:
    if _NUMBER.fullmatch(token.text):
        return "number"
    if _TRUTH.fullmatch(token.text):
        return "truth"
    if not token.whole and _OPERATOR.fullmatch(token.text):
        return "operator"
    return "name" if WORD.search(token.text) else "sign"


class _Version:
    """What the lines of one version of a file are part of."""

    def __init__(self, syntax: CodeSyntax) -> None:
        self.syntax = syntax
        self.lines = syntax.text.split("\n")

    def definitions(self, line: int, *, is_added: bool = False) -> tuple[list[str], list[str]]:
        """The symbols that hold a line and, in a second list, the classes that hold it only in a method.

        A class goes in the second list if the line is in a method's body, or is added to or with a method.
        """
        symbols, classes = list[str](), list[str]()
        is_in_method = line in (self._function_lines if is_added else self._body_lines)
        for name in self._symbols_by_line.get(line, ()):
            is_outer = is_in_method and name.rpartition(".")[2] in self.syntax.classes
            (classes if is_outer else symbols).append(name)
        return symbols, classes

    def imported_names(self, line: int) -> list[str]:
        """The names of a long import, if this is its first or last line, which says where they are from."""
        lines = self._imports_by_end.get(line, ())
        return [word for number in lines for word in WORD.findall(self.lines[number - 1])]

    @cached_property
    def values(self) -> set[str]:
        """Its words and strings."""
        syntax = self.syntax
        tokens = [
            token
            for lines in (syntax.logic, syntax.imports_and_types)
            for line in lines.values()
            for token in line
        ]
        strings = {token[1:].strip() for token in tokens if token.startswith(TEXT)}
        return strings.union(WORD.findall(" ".join(tokens)))

    @cached_property
    def _symbols_by_line(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for name, ranges in (symbols_of(self.syntax.path, self.syntax.text) or {}).items():
            for lines in ranges:
                for line in lines:
                    found[line].append(name)
        return found

    @cached_property
    def _function_lines(self) -> set[int]:
        return {line for lines, _ in self.syntax.functions for line in lines}

    @cached_property
    def _body_lines(self) -> set[int]:
        return {line for _, lines in self.syntax.functions for line in lines}

    @cached_property
    def _imports_by_end(self) -> dict[int, range]:
        return {
            end: lines for lines in self.syntax.imports if len(lines) > 1 for end in (lines[0], lines[-1])
        }


def _changed_lines(hunk: Hunk, old: _Version, new: _Version) -> Iterator[ChangedLine]:
    words, values = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
    added = {token.text for edit in hunk.edits for token in edit.added}
    for edit in hunk.edits:
        for token in edit.removed:
            if token.text not in added and WORD.fullmatch(token.text):
                words[token.line].add(token.text)
            values[token.line].update(_removed_values(token, edit, added, new))
    for old_line, line in hunk.pairs:
        before = old.lines[old_line - 1].rstrip() if old_line else ""
        after = new.lines[line - 1].rstrip() if line else ""
        if before == after:
            continue
        symbols, classes = new.definitions(line, is_added=not before)
        # A line that keeps its indentation stays in its definition, so the old ones need not be read.
        if before and (not after or _indentation(before) != _indentation(after)):
            old_symbols, old_classes = old.definitions(old_line)
            symbols, classes = old_symbols + symbols, old_classes + classes
        imported = old.imported_names(old_line) if words[old_line] and after else ()
        yield ChangedLine(
            line=line or hunk.line,
            before=before,
            after=after,
            old_line=old_line or hunk.old_line,
            definitions=tuple(dict.fromkeys((*symbols, *imported))),
            classes=tuple(dict.fromkeys(classes)),
            removed_words=frozenset(words[old_line]),
            removed_values=frozenset(values[old_line]),
        )


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _removed_values(token: Token, edit: Edit, added: set[str], new: _Version) -> Iterator[str]:
    """What a note may quote of a removed token. Common words and single digits are in any larger edit."""
    is_replaced = bool(edit.added) and max(map(len, edit)) <= _MAX_REPLACED_TOKENS
    kind = _kind(token)
    is_rare = is_replaced or (kind == "number" and len(token.text) > 1)
    if kind in ("number", "truth") and is_rare and token.text not in added:
        yield token.text.replace("_", "").rstrip("nLfF")
    string = token.whole.strip() if len(token.whole) <= _MAX_VALUE_LENGTH else ""
    is_setting = is_replaced and 0 < len(string.split()) <= _MAX_REPLACED_TOKENS
    for value in (string, token.text if kind == "name" else ""):
        is_plain = value.isalpha() and not is_code_like(value)
        if len(value) >= _MIN_VALUE_LENGTH and (is_setting or not is_plain) and value not in new.values:
            yield value
