"""Connects the parts by what the checks themselves find, so that the draft passes them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from .._check.code.connections import unused_connections
from .._model.architecture import Architecture, Component, Connection
from .._model.code import Code, Evidence
from .._model.findings import Finding
from .._model.patterns import Pattern
from .._read.code import read_code
from .._read.code.languages import is_test
from .._read.code.paths import ancestors, folder_of
from .sketch import Part, Sketch
from .survey import Survey

_VIA = {"durable-object": "rpc", "container": "rpc", "r2-bucket": "r2"}
_HAVE_CLASSES = ("durable-object", "container")
_MAX_ROUNDS = 10
_CROWDED = 40
"""Past so many connections, a drawing no longer fits a page."""

_Link = tuple[Part, Part, str]


def connect(survey: Survey, sketch: Sketch) -> tuple[Finding, ...]:
    """Returns what hindered the search."""
    _declare(sketch, list(_links(survey, sketch)))
    # Which of several `DB` a check takes for whose depends on what is declared, so this may take rounds.
    for _ in range(_MAX_ROUNDS):
        architecture, code = _read(survey, sketch)
        if not _obey_checks(sketch, architecture, code):
            break
    return code.findings


def _obey_checks(sketch: Sketch, architecture: Architecture, code: Code) -> bool:
    """Returns whether anything changed."""
    unused = list(unused_connections(architecture, code, ()))
    for finding in unused:
        source, target = (sketch.parts[name] for name in finding.subject.split(" -> "))
        del source.talks_to[target]
    required = (each for each in code.evidence if each.requires_declaration)
    links = [(sketch.parts[each.source], sketch.parts[each.target], each.via) for each in required]
    lacking = [(source, target, via) for source, target, via in links if target not in source.talks_to]
    for source, target, via in lacking:
        source.talks_to.setdefault(target, via)
    return bool(unused or lacking)


def _declare(sketch: Sketch, links: list[_Link]) -> None:
    # A binding says more than an import.
    for source, target, via in sorted(links, key=lambda link: link[2] == "import"):
        if via != "types":
            source.talks_to.setdefault(target, via)
    reached = {target for part in sketch.parts.values() for target in part.talks_to}
    alone = {part for part in sketch.parts.values() if not part.talks_to and part not in reached}
    for source, target, via in links:
        if source in alone or target in alone:
            source.talks_to.setdefault(target, via)
    # Where no code shows who uses a binding, its Worker does, unless the check objects.
    for part in sketch.parts.values():
        for worker in part.bound_in.values() if part not in reached else ():
            worker.talks_to.setdefault(part, part.via or _VIA.get(part.kind, part.kind))


def _links(survey: Survey, sketch: Sketch) -> Iterator[_Link]:
    namesakes = defaultdict(list)
    for part in sketch.parts.values():
        namesakes[part.binding].append(part)
    folders = {folder_of(config.path) for config in survey.configs}
    for each in _read(survey, sketch)[1].evidence:
        source, target = sketch.parts[each.source], sketch.parts[each.target]
        if source.kind == "queue" or each.description.startswith("consumes") or is_test(each.path):
            continue  # The map has each queue deliver to its consumer already.
        if each.via == "import":
            yield source, target, _kind_of_import(each, source, target)
            continue
        folder = next((folder for folder in ancestors(each.path) if folder in folders), None)
        rivals = namesakes[target.binding] if target.binding else [target]
        if len(rivals) > 1 and folder:
            meant = [rival for rival in rivals if folder in rival.bound_in]
        else:
            # Two stores with the same placeholder for an id look like one under two names.
            is_lookalike = target.kind == "kv" and len(rivals) == len(target.bound_in) == 1
            meant = [] if is_lookalike and not each.requires_declaration else [target]
        yield from ((source, part, part.via or each.via) for part in meant[:1] if part is not source)


def _kind_of_import(evidence: Evidence, source: Part, target: Part) -> str:
    """`types` stands for whatever is worth an arrow only to a part that has no other."""
    if target.kind in _HAVE_CLASSES and source in target.bound_in.values():
        return "rpc"
    is_slight = evidence.description.startswith(("imports types ", "re-exports "))
    return "types" if is_slight and not evidence.requires_declaration else "import"


def not_worth_a_box(survey: Survey, sketch: Sketch) -> set[Part]:
    """A lone file that few use, a folder with no connection, and in a crowded map a tangle of folders."""
    pairs = {(source, target) for source, target, via in _links(survey, sketch) if via != "types"}
    users = Counter(target for _, target in pairs)
    connected = {part for pair in pairs for part in pair}
    mutual = Counter(source for source, target in pairs if (target, source) in pairs)

    def is_worth_it(part: Part, path: str) -> bool:
        if path in survey.files:
            return users[part] > 1
        return part in connected and (len(pairs) <= _CROWDED or mutual[part] < 2)

    return {part for path, part in sketch.claims.items() if part.split_from and not is_worth_it(part, path)}


def _read(survey: Survey, sketch: Sketch) -> tuple[Architecture, Code]:
    owns = sketch.patterns()
    components = {
        name: Component(
            name,
            "",
            1,
            part.kind,
            binding=part.binding,
            owns=tuple(map(Pattern, owns.get(part, ()))),
            talks_to=tuple(Connection(name, target.name, via, 1) for target, via in part.talks_to.items()),
        )
        for name, part in sketch.parts.items()
    }
    architecture = Architecture("", components)
    return architecture, read_code(survey.tree, architecture, survey.wrangler, survey.cache)
