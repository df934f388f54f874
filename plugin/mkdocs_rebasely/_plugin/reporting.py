"""Logs the findings of a build, fails it, and shows what went wrong on a served page."""

import logging
from collections import Counter
from collections.abc import Sequence
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from .._model.findings import Finding, Severity
from .._write.assets import missing_libraries
from .._write.report import as_text, tally, without_housekeeping
from .build import Build

log = logging.getLogger("mkdocs.plugins.rebasely")

_MAX_NOTICES = 50
_MAX_PROBLEMS_SHOWN = 20
_NOTICE_STYLE = (
    "position:fixed;inset:auto 0 0;z-index:9999;max-height:50vh;overflow:auto;margin:0;padding:1em;"
    "border-top:4px solid #b3261e;background:#fff4f2;color:#410e0b;font:14px monospace;white-space:pre-wrap"
)


def report(build: Build, *, is_serving: bool) -> None:
    """Logs the findings, or fails with them. MkDocs' `--strict` misses the warnings that `--quiet` hides."""
    findings, config = build.site.findings, build.config
    notices = [each for each in findings if each.severity is Severity.INFO]
    problems = [each for each in findings if each.severity is not Severity.INFO]
    notices, rest = without_housekeeping(notices, build.options.checks)
    _log_notices(notices)
    if rest:
        log.info(rest)
    if missing := missing_libraries():
        log.info(f"Pages load {', '.join(missing)} from a CDN. To ship them, reinstall with npm on PATH.")
    has_errors = any(each.severity is Severity.ERROR for each in problems)
    if not is_serving and ((has_errors and build.options.fail_on_error) or (problems and config.strict)):
        lines = "\n".join(map(as_text, problems))
        raise PluginError(f"The knowledge base has {tally(problems)}:\n{lines}")
    for problem in problems:
        is_error = problem.severity is Severity.ERROR and is_serving
        log.log(_level(logging.ERROR if is_error else logging.WARNING, config), as_text(problem))


def report_failure(reason: str, config: MkDocsConfig, *, is_serving: bool) -> None:
    if not is_serving:
        raise PluginError(reason)
    log.log(_level(logging.ERROR, config), reason)


def with_notice(html: str, problems: Sequence[str]) -> str:
    """A whole page with problems shown over it. It needs no stylesheet, since a failed build has none."""
    if not problems:
        return html
    text = escape("\n".join(problems[:_MAX_PROBLEMS_SHOWN]))
    notice = f'<pre class="rb-notice" role="alert" style="{_NOTICE_STYLE}">{text}</pre>'
    head, end, tail = html.rpartition("</body>")
    return f"{head}{notice}{end}{tail}" if end else html + notice


def _level(wanted: int, config: MkDocsConfig) -> int:
    """Under `serve --strict`, anything louder than info would abort the build."""
    return logging.INFO if config.strict else wanted


def _log_notices(notices: Sequence[Finding]) -> None:
    counts = Counter(each.rule for each in notices)
    for notice in notices:
        if counts[notice.rule] <= _MAX_NOTICES:
            log.info(as_text(notice))
    for rule, count in counts.items():
        if count > _MAX_NOTICES:
            log.info(
                f"info[{rule}]: {count:,} findings; the health page and `mkdocs-rebasely check` list them."
            )
