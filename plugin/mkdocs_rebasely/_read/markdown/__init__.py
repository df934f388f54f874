"""Parses Markdown, once, into the tree that everything else reads."""

import re

from msgspec.structs import replace

from ..._model.body import Body
from ..._model.format import GITHUB, Syntax
from ..._model.nodes import CodeBlock, leaves
from ..._repo.problems import UnreadableError
from .blocks import TreeBuilder
from .comment_marks import Comment
from .comments import blotted, find_comments, may_have_comments, merged
from .positions import Positions
from .syntax import parser

_MAX_ROUNDS = 5
# Seven `>` by themselves may be quotes within quotes, so they count only after a row of `=`.
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|\|{7}|(?P<middle>={7}$)|(?P<end>>{7}))(?= |$)", re.MULTILINE)


def parse_markdown(source: str, first_line: int = 1, syntax: Syntax = GITHUB) -> Body:
    """`first_line` is where the text starts in its file. Raises `UnreadableError`."""
    body = _parse(source, first_line, syntax)
    if not syntax.is_site_page:
        _refuse_merge_conflict(body)
    return _without_comments(body, syntax) if may_have_comments(source, syntax) else body


def _without_comments(body: Body, syntax: Syntax) -> Body:
    """Only a parse tells what is code, and taking a comment out may change that, so it parses again."""
    source, comments, rounds = body.source, list[Comment](), 0
    while found := find_comments(body, syntax):
        rounds += 1
        if rounds >= _MAX_ROUNDS:
            found = [Comment(min(found).start, len(source), is_doubtful=True)]
        comments += found
        body = _parse(blotted(body.source, merged(found)), body.first_line, syntax)
    if not comments:
        return body
    positions = Positions(source, body.first_line)
    spans = {positions.between(start, end): is_doubtful for start, end, is_doubtful in merged(comments)}
    doubtful = tuple(span for span, is_doubtful in spans.items() if is_doubtful)
    return replace(
        body, source=source, hidden=tuple(sorted((*body.hidden, *spans))), doubtful_comments=doubtful
    )


def _parse(source: str, first_line: int, syntax: Syntax) -> Body:
    return TreeBuilder(source, first_line, parser(syntax).parse(source), syntax).body()


def _refuse_merge_conflict(body: Body) -> None:
    if not any(sign * 7 in body.source for sign in "<|>"):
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
