"""Reads what a note's own file says about publishing it, even where little else can be read."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..._model.notes import Privacy
from ..._repo.problems import Problems, UnreadableError
from ..markdown.frontmatter import Header, find_header
from ..yaml.nodes import Items, Node, Scalar, Table, parse_yaml, scalars_in

_KEY = r"draft|private|(?:dg[-_ ])?publish(?:ed)?"
_MENTION = re.compile(rf"(?<![\w-])({_KEY})(?![\w-])", re.IGNORECASE)
# As YAML, TOML, JSON, Logseq and Dataview write it.
_SETTING = re.compile(
    rf"""(?<![\w-])({_KEY})["']?[ \t]*(?:::?|[=\uff1a])[\s"'\[-]{{0,40}}(\w+)["'\]]*""", re.IGNORECASE
)
_SETTING_LINE = re.compile(
    rf"""^ {{0,3}}(?:(?:<!--|%%) *)?["']?{_SETTING.pattern}[ \t,]*+(?:#.*|--> *|%% *)?$""",
    re.IGNORECASE | re.MULTILINE,
)
_INLINE_FIELD = re.compile(rf"(?<=[\[( ])(?=[\w-]++::[ \t]){_SETTING.pattern}", re.IGNORECASE)
_FIELD = re.compile(rf"""(?:^|[{{,])[ \t]*+["']?{_SETTING.pattern}""", re.IGNORECASE | re.MULTILINE)
_CODE = re.compile(
    r"^[ \t]*+(?:(?:[-*+]|\d+[.)])[ \t]++)*+(`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^[ \t]*\1|\Z)"
    r"|^[ \t]*+<pre\b.*?(?:</pre>|(?=^[ \t]*+<pre\b)|\Z)|(?<!`)`[^`\n]++`(?!`)",
    re.MULTILINE | re.DOTALL,
)
_BEFORE_TEXT = re.compile(r"(?:[\s\ufeff\u200b]|<!--.*?-->|%%.*?%%)*+", re.DOTALL)
_OTHER_HEADER = re.compile(
    r"(\+\+\+|;;;|---)[-\w]*+[ \t]*\n.*?^[ \t]*\1" r'|(?:;;;\s*)?\{\s*".*?(?:\n\n|\n\}|\Z)',
    re.MULTILINE | re.DOTALL,
)
_TEXT_ABOVE = re.compile(r"^#+ |\n[ \t]*\n", re.MULTILINE)
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_STRENGTH: tuple[Privacy, ...] = ("unmarked", "public", "unknown", "private")


class PrivacyMark(NamedTuple):
    privacy: Privacy = "unmarked"
    line: int = 1
    doubt: str = ""
    """Why it is `unknown`."""
    says_publish: bool = False
    """It has `publish: true`, even if another mark outweighs that."""


def read_privacy(text: str) -> PrivacyMark:
    """The strongest of a file's marks: a no outweighs a doubt, and a doubt a yes."""
    folded = text.lower()
    if not ("draft" in folded or "private" in folded or "publish" in folded):
        return PrivacyMark()
    header = find_header(text)
    marks = [*(_in_header(header) if header else ()), *_in_text(text, (header and header.end) or 0)]
    strongest = max(marks, key=lambda mark: _STRENGTH.index(mark.privacy), default=PrivacyMark())
    return strongest._replace(says_publish=any(mark.privacy == "public" for mark in marks))


def _meaning(key: str, value: str, line: int) -> PrivacyMark:
    key, value = key.lower(), value.strip().lower()
    if value in (_YES if key in ("draft", "private") else _NO):
        return PrivacyMark("private", line)
    if value in _YES and key.endswith("publish"):
        return PrivacyMark("public", line)
    is_date = key == "published" and any(map(str.isdigit, value))
    if is_date or value in ("", *_YES, *_NO):
        return PrivacyMark()
    return PrivacyMark("unknown", line, f"`{key}` is neither true nor false")


def _in_header(header: Header) -> Iterable[PrivacyMark]:
    if not _MENTION.search(header.yaml):
        return ()
    problems = Problems("", "")
    try:
        node = parse_yaml(header.yaml, problems, header.first_line)
    except UnreadableError:
        return _in_broken_header(header)
    is_sound = header.end and isinstance(node, Table) and not (problems.has_findings or node.strays)
    return _in_yaml(node) if is_sound else _in_broken_header(header)


def _in_yaml(node: Node, *, is_nested: bool = False) -> Iterator[PrivacyMark]:
    if isinstance(node, Items):
        for item in node.items:
            yield from _in_yaml(item, is_nested=True)
    elif isinstance(node, Table):
        for key, value in node.values.items():
            yield from _in_yaml(value, is_nested=True)
            if not _MENTION.fullmatch(key.strip()):
                continue
            texts = [scalar.text for scalar in scalars_in(value)]
            if isinstance(value, Table) or (isinstance(value, Scalar) and value.fault):
                texts = ["?"]
            for mark in (_meaning(key.strip(), text, node.key_spans[key].line) for text in texts):
                if not is_nested:
                    yield mark
                elif mark.privacy == "private":
                    yield PrivacyMark("unknown", mark.line, f"`{key}` is indented under another key")


def _in_broken_header(header: Header) -> Iterator[PrivacyMark]:
    for line, text in enumerate(header.yaml.split("\n"), header.first_line):
        for mention in _MENTION.finditer(text):
            if setting := _SETTING.match(text, mention.start()):
                yield _meaning(setting[1], setting[2], line)
            else:
                yield PrivacyMark("unknown", line, f"the frontmatter has `{mention[1]}`, and can't be read")


def _in_text(text: str, start: int) -> Iterator[PrivacyMark]:
    """The marks in another kind of frontmatter or in one below a comment, and the first no elsewhere."""
    rest = _CODE.sub(lambda code: "`" + "\n" * code[0].count("\n"), text[start:])
    first_line = text.count("\n", 0, start) + 1
    top = before.end() if (before := _BEFORE_TEXT.match(rest)) else 0
    if header := _OTHER_HEADER.match(rest, top):
        line, cursor = first_line + rest.count("\n", 0, top), 0
        for field in _FIELD.finditer(header[0]):
            line, cursor = line + header[0].count("\n", cursor, field.start()), field.start()
            mark = _meaning(field[1], field[2], line)
            # Below real frontmatter, this may be text between two rules.
            if not start or mark.privacy == "private":
                yield mark
    for setting in (*_SETTING_LINE.finditer(rest), *_INLINE_FIELD.finditer(rest)):
        if _meaning(setting[1], setting[2], 0).privacy == "private":
            line = first_line + rest.count("\n", 0, setting.start())
            if _TEXT_ABOVE.search(rest[top : setting.start()]):
                yield PrivacyMark("unknown", line, f"the text has `{setting[1]}: {setting[2]}`")
            else:
                yield PrivacyMark("private", line)
            return
