"""What a fork does to become the program that a test asked for."""

import ctypes
import os
import sys
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from mkdocs_rebasely._plugin.theme import COMPILED_THEME_TEMPLATES
from mkdocs_rebasely._write.html.templates import COMPILED_TEMPLATES

# From <linux/capability.h> and <linux/prctl.h>.
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH, _CAPABILITY_VERSION_3, _PR_CAPBSET_DROP = 1, 2, 0x20080522, 24


def run(script, command, folder, environment, streams, templates, is_limited):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in streams.items():
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    for name, cache in {"ours": COMPILED_TEMPLATES, "theme": COMPILED_THEME_TEMPLATES}.items():
        on_disk = FileSystemBytecodeCache(templates, f"{name}-%s")
        cache.load_bytecode, cache.dump_bytecode = on_disk.load_bytecode, on_disk.dump_bytecode
    if is_limited:
        _obey_permissions()
    # ProperDocs redirects the imports of MkDocs, which a fork has done already.
    if command[0] == "properdocs":
        os.execv(Path(sys.executable).with_name(command[0]), command)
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
