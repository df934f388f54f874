"""Parses Markdown, once, into the tree that everything else reads."""

import re

from ..._model.body import Body
from ..._model.nodes import CodeBlock, leaves
from ..problems import UnreadableError
from .blocks import TreeBuilder
from .syntax import parser

# Seven `>` by themselves may be quotes within quotes, so they count only after a row of `=`.
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|\|{7}|(?P<middle>={7}$)|(?P<end>>{7}))(?= |$)", re.MULTILINE)


def parse_markdown(source: str, first_line: int = 1, *, for_site_page: bool = False) -> Body:
    """`first_line` is where the text starts in its file. Raises `UnreadableError`."""
    body = TreeBuilder(source, first_line, parser(for_site_page=for_site_page).parse(source)).body()
    if not for_site_page:
        _refuse_merge_conflict(body)
    return body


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
