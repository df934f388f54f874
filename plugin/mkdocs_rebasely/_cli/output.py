"""Prints what commands have to say."""

import json
import os
import sys

import click


def echo(text: str | bytes, *, err: bool = False) -> None:
    """Prints a line. If the reader has left, as `head` does, the command goes on in silence."""
    try:
        click.echo(text, err=err)  # noqa: TID251
    except OSError as error:
        # Python flushes the stream again at exit, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def echo_json(value: object) -> None:
    """Prints JSON in which a CI runner finds no command, such as `##[error]`."""
    echo(json.dumps(value, indent=2).replace("##", r"#\u0023"))
