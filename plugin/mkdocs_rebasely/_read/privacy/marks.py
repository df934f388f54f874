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
    rf"""(?<![\w-])({_KEY})["']?[ \t]*(?:::?|=)[\s"'\[-]{{0,40}}(\w+)["'\]]*""", re.IGNORECASE
)
_SETTING_LINE = re.compile(
    rf"""^ {{0,3}}["']?{_SETTING.pattern}[ \t,]*(?:#.*)?$""", re.IGNORECASE | re.MULTILINE
)
_FENCED = re.compile(r"^[ \t]*(`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_JSON_HEADER = re.compile(r'\s*(?:;;;\s*)?\{\s*".*?(?:\n\n|\n\}|\Z)', re.DOTALL)
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_STRENGTH: tuple[Privacy, ...] = ("unmarked", "public", "unknown", "private")


class PrivacyMark(NamedTuple):
    privacy: Privacy = "unmarked"
    line: int = 1
    doubt: str = ""
    """Why it is `unknown`."""


def read_privacy(text: str) -> PrivacyMark:
    """The strongest of a file's marks: a no outweighs a doubt, and a doubt a yes."""
    folded = text.lower()
    if not ("draft" in folded or "private" in folded or "publish" in folded):
        return PrivacyMark()
    header = find_header(text)
    marks = [*(_in_header(header) if header else ()), *_in_text(text, (header and header.end) or 0)]
    return max(marks, key=lambda mark: _STRENGTH.index(mark.privacy), default=PrivacyMark())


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
    """A no in another kind of frontmatter, or in one that does not open the file. Code does not count."""
    rest = _FENCED.sub(lambda fence: "\n" * fence[0].count("\n"), text[start:])
    json = _JSON_HEADER.match(rest)
    for setting in (*_SETTING.finditer(rest, 0, json.end() if json else 0), *_SETTING_LINE.finditer(rest)):
        if _meaning(setting[1], setting[2], 0).privacy != "private":
            continue
        above = rest[: setting.start()]
        line = text.count("\n", 0, start) + above.count("\n") + 1
        if re.search(r"^#+ ", above, re.MULTILINE):
            yield PrivacyMark("unknown", line, f"the text has `{setting[0].strip()}`")
        else:
            yield PrivacyMark("private", line)
        return
