"""The package and the imports of a file, which Java and Kotlin write almost alike."""

import re

from tree_sitter import Node

from ..language import Import, Scan, Use
from ..names.records import Directive, Role
from ..names.scanner import NameScanner
from ..parsing import ParsedCode, error_line, line_of, text_of

_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")
_NOT_CODE = re.compile(r"^[ \t]*(?:import |/?\*|//).*", re.MULTILINE)
_WORD = re.compile(r"\w+")
_IMPORT = re.compile(r"import\s+(static\s+)?((?:[\w$]+\s*\.\s*)*(?:[\w$]+|\*))(?:\s+as\s+(\w+))?")


class JvmScanner(NameScanner):
    def __init__(self, code: ParsedCode) -> None:
        super().__init__(code)
        self._imports: list[Import] = []

    def scan(self) -> Scan:
        names = self.read()
        if line := error_line(self._code.root):
            # The code after a syntax error may have no tokens, so any word in it may use an import.
            self._words.update(_WORD.findall(_NOT_CODE.sub("", self._code.source.decode())))
        imported_names = {imported.name for imported in self._imports}
        names.mentions = {
            mention: first_line
            for mention, first_line in names.mentions.items()
            if mention.parts[0] not in imported_names or mention.role in (Role.METHOD, Role.PROPERTY)
        }
        imports = (
            imported._replace(use=Use.RUNTIME) if self._is_used(imported) else imported
            for imported in self._imports
        )
        return Scan(tuple(imports), names=names, error_line=line)

    def _is_used(self, imported: Import) -> bool:
        return imported.name in self._words

    def _package(self, node: Node) -> None:
        names = (child for child in node.named_children if child.type.endswith("identifier"))
        self.names.namespace = re.sub(r"[\s`]", "", text_of(next(names, None)))

    def _import(self, node: Node) -> None:
        if not (match := _IMPORT.match(_COMMENT.sub(" ", text_of(node)).replace("`", ""))):
            return
        target, line = "".join(match[2].split()), line_of(node)
        holder, _, name = target.rpartition(".")
        if name == "*":
            self.names.directives.append(Directive(holder, line))
            self._imports.append(Import(holder, line, Use.RUNTIME if match[1] else Use.POSSIBLE))
        else:
            self._imports.append(Import(target, line, Use.POSSIBLE, match[3] or name))
