"""markdown-it's rule for tables, made to know `[[links]]`."""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

_UNESCAPED_PIPE = re.compile(
    r"(\[\[[^\s\[\]|\\]{1,400}(?: [^\s\[\]|\\]{1,100}){0,20})\|(?=[^\[\]|\n]{1,400}\]\])"
)
# A noncharacter, which no text holds.
_MASKED_PIPE = "\ufdd0"


def table_rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """A table in which the pipe of `[[id|label]]` ends no cell, escaped or not."""
    if state.src.find("|", state.bMarks[first], state.eMarks[first]) < 0:
        return False
    source, first_new = state.src, len(state.tokens)
    if "masked" not in vars(state):
        vars(state)["masked"] = _UNESCAPED_PIPE.sub(rf"\1{_MASKED_PIPE}", source)
    state.src = vars(state)["masked"]
    is_table = rules_block.table(state, first, limit, silent)
    state.src = source
    for token in state.tokens[first_new:]:
        token.content = token.content.replace(_MASKED_PIPE, "|")
    return is_table
