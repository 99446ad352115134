#!/usr/bin/env python3
"""Fails if Rust modules import each other in a circle, or if one command imports another.

Usage: scripts/check/circles.py [CHECKOUT]

Modules are compared with their siblings, each with everything inside it. A name that is re-exported
counts as belonging to the module that defines it. Unit tests are left out.
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

COMMENT = re.compile(r"//[^\n]*")
UNIT_TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
USE = re.compile(r"^ *(?:pub\S* )?use ([\w\s#:,*{}]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")
COMMAND = re.compile(r"^ +\w+\((?:Box<)?(?:r#)?(\w+)::Args\b", re.MULTILINE)


def flattened(tree: str) -> Iterator[Module]:
    """The paths of `a::{b, c::{self, d as e}}`."""
    stack: list[Module] = [()]
    path: Module = ()
    for token in [*re.findall(r"\w+|[{},*]", re.sub(r" as \w+|r#", "", tree)), ","]:
        if token == "{":
            stack.append(stack[-1] + path)
        elif token not in ",}":
            path += (token,)
            continue
        elif path:
            yield tuple(name for name in stack[-1] + path if name != "self")
        if token == "}":
            stack.pop()
        path = ()


class Crate:
    def __init__(self, folder: Path) -> None:
        self.sources: dict[Module, str] = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            if parts[0] != "bin" and parts[-1] != "tests":
                module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
                self.sources[module] = UNIT_TESTS.sub("", COMMENT.sub("", file.read_text()))
        self.paths = {module: list(self.paths_in(module)) for module in self.sources}

    def paths_in(self, module: Module) -> Iterator[Module]:
        """Each path into this crate that a module names, from the crate's root."""
        source = self.sources[module]
        for tree in USE.findall(source) + INLINE_PATH.findall(USE.sub("", source)):
            for path in flattened(tree):
                ups = path.count("super")
                if path[:1] == ("crate",):
                    yield path[1:]
                elif ups or (path and module + path[:1] in self.sources):
                    yield module[: len(module) - ups] + path[ups:]

    def home(self, path: Module) -> Module:
        """The module that defines what a path names."""
        module = path
        while module not in self.sources:
            module = module[:-1]
        name = path[len(module) : len(module) + 1]
        origins = (it for it in self.paths[module] if it[-1:] == name and it != module + name)
        origin = next(origins, None)
        return module if origin is None else self.home(origin)

    def imports(self) -> dict[Module, set[Module]]:
        """For each module, the siblings that it or a module inside it imports."""
        graph: dict[Module, set[Module]] = defaultdict(set)
        for module, paths in self.paths.items():
            for home in map(self.home, paths):
                forks = (i for i, (a, b) in enumerate(zip(module, home, strict=False), 1) if a != b)
                if fork := next(forks, None):
                    graph[module[:fork]].add(home[:fork])
        return graph

    def faults(self) -> Iterator[str]:
        graph = self.imports()
        commands = {(name,) for name in COMMAND.findall(self.sources[()])}
        for command in sorted(commands):
            for other in sorted(graph[command] & commands):
                yield f"the command {command[0]} imports the command {other[0]}"
        while True:
            try:
                return TopologicalSorter(graph).prepare()
            except CycleError as error:
                circle: list[Module] = error.args[1][::-1]
                yield "a circle of imports: " + " -> ".join("::".join(it) for it in circle)
                graph[circle[0]].remove(circle[1])


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[2]
    command = ["git", "-C", str(root), "ls-files", "*src/lib.rs", "*src/main.rs"]
    folders = sorted(
        {Path(it).parent for it in subprocess.check_output(command, text=True).split()}
    )
    faults = [f"{it}: {fault}" for it in folders for fault in Crate(root / it).faults()]
    print("\n".join(faults) or f"No circle of modules in {len(folders)} crates.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
