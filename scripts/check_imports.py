#!/usr/bin/env python3
"""Fails if files of the library import each other in a circle, or against the table in docs/architecture.md.

A name counts as an import of the file that defines it, so re-exports are seen through. Tests are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
USE = re.compile(r"^ *(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"(?<![\w:])(?:\w+::)+\w+")

Module = tuple[str, ...]


def paths(tree: str) -> Iterator[Module]:
    """The paths in the text of a `use`, with its braces multiplied out."""
    outer: list[Module] = []
    path: Module = ()
    for token in [*re.findall(r"\bas \w+|\w+|[{},*]", tree), ","]:
        if token == "{":
            outer.append(path)
        elif token in ",}":
            if path != (outer[-1] if outer else ()):
                yield path
            if token == "}":
                outer.pop()
            path = outer[-1] if outer else ()
        elif not token.startswith("as "):
            path += (token,)


class Crate:
    def __init__(self, root: Path) -> None:
        self.files: dict[Module, Path] = {(): root}
        for file in root.parent.rglob("*.rs"):
            module = file.relative_to(root.parent).with_suffix("").parts
            if file != root and not {"bin", "tests"} & set(module):
                self.files[module[:-1] if module[-1] == "mod" else module] = file
        self.code = {
            module: re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])
            for module, file in self.files.items()
        }

    def home(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `path` names in `module`, unless another crate does."""
        for place, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.files:
                module = (*module, name)
            else:
                for _, tree in USE.findall(self.code[module]):
                    for used in paths(tree):
                        if used[-1] == name and used[0] != name:
                            return self.home(module, used + path[place + 1 :])
                return module if place else None
        return module

    def imports(self, module: Module) -> set[Module]:
        body = re.sub(r"pub\([^)]*\)", "pub", USE.sub("", self.code[module]))
        words = set(re.findall(r"\w+", body))
        uses = [(public, path) for public, tree in USE.findall(self.code[module]) for path in paths(tree)]
        named = [path for public, path in uses if not public or path[-1] in words]
        named += [tuple(path.split("::")) for path in INLINE_PATH.findall(body)]
        homes = {self.home(module, path) for path in named}
        return {home for home in homes if home is not None and home != module}


def circles(crate: Crate) -> Iterator[str]:
    graph = {module: crate.imports(module) for module in crate.files}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle: list[Module] = error.args[1][::-1]
            graph[circle[0]].remove(circle[1])
            yield " -> ".join(str(crate.files[module].relative_to(SOURCE)) for module in circle)


def against_table(crate: Crate) -> Iterator[str]:
    rows = re.findall(r"^\| (`[^|]+) \|", (SOURCE.parent / "docs/architecture.md").read_text(), re.MULTILINE)
    places = {name: place for place, name in enumerate(re.findall(r"`(\w+)`", "".join(rows)))}
    if missing := {module[0] for module in crate.files if module} - places.keys():
        sys.exit(f"The table of modules in docs/architecture.md lacks {', '.join(sorted(missing))}.")
    for module, file in crate.files.items():
        for other in {home[0] for home in crate.imports(module) if home and module}:
            if places[other] > places[module[0]]:
                yield f"{file.relative_to(SOURCE)} imports {other}, which comes later in the table"


def main() -> None:
    crate = Crate(SOURCE / "lib.rs")
    found = sorted([*circles(crate), *against_table(crate)])
    if found:
        sys.exit("\n".join(found))
    print(f"The imports of {len(crate.files)} files run one way.")


if __name__ == "__main__":
    main()
