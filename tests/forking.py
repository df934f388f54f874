"""Runs a console script in a fork of a process that has imported it already.

Importing, and compiling the theme's templates, are most of what a small command or build costs. The tests
of recipes and of releases, and each `mkdocs serve`, start a program in the usual way.
"""

import ctypes
import multiprocessing
import os
import sys
from functools import cache
from importlib.metadata import entry_points
from tempfile import NamedTemporaryFile, TemporaryDirectory

from jinja2 import FileSystemBytecodeCache

from mkdocs_rebasely._write.html.templates import COMPILED_TEMPLATES

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        # Each fork runs the imports of the script that started the tests.
        "pytest",
        "forking",
        "git",
        "material.plugins.search.plugin",
        "mkdocs.__main__",
        "mkdocs.commands.build",
        "mkdocs_rebasely._cli",
        "mkdocs_rebasely._plugin",
    ]
)
_SCRIPTS = entry_points(group="console_scripts")
_templates_folder = cache(TemporaryDirectory)

# From <linux/capability.h> and <linux/prctl.h>.
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH, _CAPABILITY_VERSION_3, _PR_CAPBSET_DROP = 1, 2, 0x20080522, 24


def run_forked(program, arguments, folder, environment, is_limited):
    """The exit code, the output and the error output. A limited run obeys permissions, even as root."""
    with NamedTemporaryFile("r") as output, NamedTemporaryFile("r") as errors:
        command = [program, *map(str, arguments)]
        streams, templates = {1: output.name, 2: errors.name}, _templates_folder().name
        process = _CONTEXT.Process(
            target=_run,
            args=(_SCRIPTS[program], command, folder, environment, streams, templates, is_limited),
        )
        process.start()
        process.join(300)
        process.kill()
        return process.exitcode, output.read(), errors.read()


def _run(script, command, folder, environment, streams, templates, is_limited):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in streams.items():
        os.dup2(os.open(path, os.O_WRONLY), descriptor)
    on_disk = FileSystemBytecodeCache(templates)
    COMPILED_TEMPLATES.load_bytecode = on_disk.load_bytecode
    COMPILED_TEMPLATES.dump_bytecode = on_disk.dump_bytecode
    if is_limited:
        _obey_permissions()
    sys.argv = command
    script.load()()


def _obey_permissions():
    """Gives up root's right to open any file, for this process and those that it starts."""
    if os.geteuid() != 0:
        return
    libc = ctypes.CDLL(None)
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    for capability in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH):
        assert libc.prctl(_PR_CAPBSET_DROP, *map(ctypes.c_ulong, (capability, 0, 0, 0))) == 0
        # The effective, the permitted and the inheritable set.
        for index in range(3):
            sets[index] &= ~(1 << capability)
    assert libc.capset(header, sets) == 0
