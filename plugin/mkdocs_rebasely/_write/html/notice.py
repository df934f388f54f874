"""Shows what went wrong on a served page."""

from collections.abc import Sequence
from html import escape

_MAX_PROBLEMS_SHOWN = 20
_NOTICE_STYLE = (
    "position:fixed;inset:auto 0 0;z-index:9999;max-height:50vh;overflow:auto;margin:0;padding:1em;"
    "border-top:4px solid #b3261e;background:#fff4f2;color:#410e0b;font:14px monospace;white-space:pre-wrap"
)


def with_notice(html: str, problems: Sequence[str]) -> str:
    """A whole page with problems shown over it. It needs no stylesheet, since a failed build has none."""
    if not problems:
        return html
    text = escape("\n".join(problems[:_MAX_PROBLEMS_SHOWN]))
    notice = f'<pre class="rb-notice" role="alert" style="{_NOTICE_STYLE}">{text}</pre>'
    head, end, tail = html.rpartition("</body>")
    return f"{head}{notice}{end}{tail}" if end else html + notice
