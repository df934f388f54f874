"""The command line. A command imports its work only when it runs, which keeps `--help` quick."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from .._model.findings import UsageError
from .._model.scope import Scope
from .output import echo

if TYPE_CHECKING:
    from .settings import Settings

_Command = Callable[..., None]
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class _Commands(click.Group):
    """A group that reports wrong usage and failed input or output in one line, with exit code 2."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click expands wildcards, as a shell would. Only `context` takes files, not patterns.
        return super().main(*arguments, windows_expand_args=sys.argv[1:2] == ["context"], **options)

    def invoke(self, ctx: click.Context) -> Any:
        from .._gc_tuning import collect_rarely
        from .._write.report import printable

        collect_rarely()
        try:
            return super().invoke(ctx)
        except (UsageError, OSError) as error:
            echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)


def _with_settings(command: _Command) -> _Command:
    """Adds the flags that say which knowledge base to read and how strictly, and passes on `Settings`."""

    @click.option(
        "--root", type=_FOLDER, help="The folder that holds .rebasely/. Default: the nearest upwards."
    )
    @click.option(
        "-f", "--config-file", type=_FILE, help="The mkdocs.yml to obey. Default: the nearest upwards."
    )
    @click.option(
        "--check",
        "checks",
        multiple=True,
        metavar="RULE=LEVEL",
        help="Set a rule to error, warning, info or ignore.",
    )
    @wraps(command)
    def configured(
        root: Path | None, config_file: Path | None, checks: tuple[str, ...], **others: Any
    ) -> None:
        from .settings import read_settings

        command(read_settings(root, config_file, checks), **others)

    return configured


def _with_uncommitted(command: _Command) -> _Command:
    """Adds the flag that makes the working tree count as a commit."""

    @click.option("--uncommitted", is_flag=True, help="Count staged, unstaged and new files as changes.")
    @wraps(command)
    def counting(settings: "Settings", uncommitted: bool, **others: Any) -> None:
        command(replace(settings, options=replace(settings.options, uncommitted=uncommitted)), **others)

    return counting


def _with_format(*formats: str) -> Callable[[_Command], _Command]:
    return click.option("--format", "format_", type=click.Choice(formats), default="text", show_default=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-rebasely")
def main() -> None:
    """Check a .rebasely folder against itself and against the code.

    Exits with 0 if all is well, 1 for an error or a stale note, and 2 for wrong usage or no knowledge base.
    """
    for stream in (sys.stdout, sys.stderr):
        # A console's encoding may lack a character that a title has.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


@main.group()
def kb() -> None:
    """Check or list the notes."""


@main.group()
def arch() -> None:
    """Check the map."""


def _add_check(group: click.Group, summary: str, scope: Scope) -> None:
    with_uncommitted: Callable[[_Command], _Command] = (
        _with_uncommitted if Scope.NOTES in scope else lambda command: command
    )

    @group.command("check", help=summary)
    @_with_settings
    @_with_format("text", "json", "github")
    @click.option("--base", "revision", metavar="REV", help="Report staleness that REV has too as info.")
    @click.option("--fix", is_flag=True, help="Follow moved files, and add what the code shows to the map.")
    @click.option(
        "--diff", "is_preview", is_flag=True, help="Show what --fix would change, and write nothing."
    )
    @with_uncommitted
    def check(settings: "Settings", format_: str, revision: str | None, fix: bool, is_preview: bool) -> None:
        from .check import run_check

        if revision and revision.strip():
            settings = replace(settings, options=replace(settings.options, stale_since=revision.strip()))
        if fix or is_preview:
            from .fix import run_fix

            run_fix(settings, scope, is_preview=is_preview, is_text=format_ == "text")
        sys.exit(run_check(settings, scope, format_, is_quiet=is_preview))


_add_check(main, "Check the notes, the map and the code.", Scope.CHECKS)
_add_check(kb, "Check the notes, their links and their freshness.", Scope.NOTES | Scope.CHANGES)
_add_check(arch, "Check the map against the code and the wrangler configs.", Scope.MAP)


@kb.command("list")
@_with_settings
@_with_format("text", "json", "github")
def list_notes(settings: "Settings", format_: str) -> None:
    """List the notes, each with its status and freshness."""
    from .listing import run_list

    run_list(settings, format_)


@main.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@click.option("--ok", "is_ok", is_flag=True, help="Record that these notes still hold.")
@_with_settings
@_with_format("text", "json")
@_with_uncommitted
def review(settings: "Settings", names: tuple[str, ...], is_ok: bool, format_: str) -> None:
    """List the stale notes, show what changed under some, or record a review."""
    from .review import run_review

    run_review(settings, names, format_, is_ok=is_ok)


@main.command()
@click.argument(
    "type_",
    metavar="concept|guide|decision|flow|view",
    type=click.Choice(["concept", "guide", "decision", "flow", "view"], case_sensitive=False),
)
@click.argument("title")
@click.option("--describes", multiple=True, metavar="PATTERN", help="The code that it describes.")
@click.option(
    "--component",
    "components",
    multiple=True,
    metavar="NAME",
    help="The component that a note is about, or one of a flow or view.",
)
@click.option("--owner", default="", metavar="NAME", help="Default: from CODEOWNERS, or else from git.")
@click.option("--supersedes", default="", metavar="ID", help="The decision that this one replaces.")
@click.option(
    "--in", "base", default="", metavar="BASE", help="The base to write it in, if there are several."
)
@_with_settings
def new(
    settings: "Settings",
    type_: str,
    title: str,
    describes: tuple[str, ...],
    components: tuple[str, ...],
    **names: str,
) -> None:
    """Start a note, a flow or a view, and print its path."""
    from .._edit.new.note import NoteRequest
    from .new import run_new

    request = NoteRequest(type_, title.strip(), describes, components, names["owner"].strip())
    run_new(settings, request, names["base"], names["supersedes"])


@main.command("mv")
@click.argument("old")
@click.argument("new")
@_with_settings
def move(settings: "Settings", old: str, new: str) -> None:
    """Rename a note, component, view or flow, with every reference to it."""
    from .move import run_move

    run_move(settings, old, new)


@main.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@_with_settings
@_with_format("text", "json")
def context(settings: "Settings", paths: tuple[str, ...], format_: str) -> None:
    """Say what to read before changing these files."""
    from .context import run_context

    run_context(settings, paths, format_)


@main.command()
@click.option(
    "--base", "revision", required=True, metavar="REV", help="Compare with the merge base of this and HEAD."
)
@_with_settings
@_with_format("text", "json", "markdown")
def diff(settings: "Settings", revision: str, format_: str) -> None:
    """Show what the working tree changes in the notes, the map and the flows."""
    from .diff import run_diff

    sys.exit(run_diff(settings, revision, format_))


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_with_settings
def export(settings: "Settings", folder: Path) -> None:
    """Write the whole site as plain Markdown."""
    from .export import run_export

    sys.exit(run_export(settings, folder))


@main.command()
@click.option("--root", type=_FOLDER, help="Where to start it. Default: the top of the repository.")
def init(root: Path | None) -> None:
    """Start a knowledge base and its site. Overwrites nothing."""
    from .init import run_init

    run_init(root)


@main.command()
@click.option(
    "--underscores", is_flag=True, help="Name the tools kb_list and so on, for clients that refuse dots."
)
@_with_settings
def mcp(settings: "Settings", underscores: bool) -> None:
    """Serve the knowledge base to an agent, over standard input and output."""
    try:
        from .._mcp import make_server
    except ImportError as error:
        raise UsageError(
            f"The server needs version 2 of the MCP SDK ({error}). "
            'Install it with: pip install "mkdocs-rebasely[mcp]"'
        ) from error
    make_server(settings.project, settings.load, underscores=underscores).run()
