"""Parses Markdown, once, into the tree that everything else reads."""

import re

from msgspec.structs import replace

from ..._model.body import Body
from ..._model.format import GITHUB, Syntax
from ..._model.nodes import CodeBlock, leaves
from ..._repo.problems import UnreadableError
from .blocks import TreeBuilder
from .comments import find_comments, without_comments
from .syntax import parser

# Seven `>` by themselves may be quotes within quotes, so they count only after a row of `=`.
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|\|{7}|(?P<middle>={7}$)|(?P<end>>{7}))(?= |$)", re.MULTILINE)


def parse_markdown(source: str, first_line: int = 1, syntax: Syntax = GITHUB) -> Body:
    """`first_line` is where the text starts in its file. Raises `UnreadableError`."""
    body = _parse(source, first_line, syntax)
    if not syntax.is_site_page:
        _refuse_merge_conflict(body)
    # Only a parse tells what is code, and a comment may take in any blocks, so it takes a second one.
    if syntax.is_vault and "%%" in source and (comments := list(find_comments(body))):
        rest = _parse(without_comments(body, comments), first_line, syntax)
        return replace(rest, source=source, hidden=tuple(sorted((*rest.hidden, *comments))))
    return body


def _parse(source: str, first_line: int, syntax: Syntax) -> Body:
    return TreeBuilder(source, first_line, parser(syntax).parse(source), syntax).body()


def _refuse_merge_conflict(body: Body) -> None:
    if not any(each * 7 in body.source for each in "<|>"):
        return
    code = (leaf.span for leaf in leaves(body.blocks) if isinstance(leaf, CodeBlock))
    code_lines = {line for span in code for line in range(span.line, span.end_line + 1)}
    has_middle = False
    for line, text in enumerate(body.source.split("\n"), body.first_line):
        if marker := _CONFLICT_MARKER.match(text):
            has_middle = has_middle or bool(marker["middle"])
            if line not in code_lines and not marker["middle"] and (has_middle or not marker["end"]):
                hint = "Resolve the merge conflict. To show such markers, put them in a code block."
                raise UnreadableError(line, f"the text holds the conflict marker `{marker[0]}`", hint)
