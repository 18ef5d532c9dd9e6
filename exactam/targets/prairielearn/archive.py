"""One file of bytecode for a folder of modules: writing it, and importing from it.

PrairieLearn starts a process for every phase and saves no bytecode, so without this each would compile all
that it imports. The file holds Python's magic number, this module's own code with an index, and then each
module's code. Run as a program, this writes the file that is named. It needs only the standard library.
"""

import marshal
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import MAGIC_NUMBER, source_hash, spec_from_file_location
from io import FileIO
from pathlib import Path
from types import CodeType

Index = dict[str, tuple[str, bytes, int]]
"""By module: its source file, a hash of that, and how far before the archive's end its code starts."""


def write(archive: Path) -> None:
    index: Index = {}
    codes, size = list[bytes](), 0
    for file in sorted(path.relative_to(archive.parent).as_posix() for path in archive.parent.rglob("*.py")):
        source = (archive.parent / file).read_bytes()
        codes.append(marshal.dumps(compile(source, file, "exec")))
        size += len(codes[-1])
        module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        index[module] = file, source_hash(source), size
    own = compile(Path(__file__).read_text("utf-8"), "archive.py", "exec")
    archive.write_bytes(MAGIC_NUMBER + marshal.dumps((own, index)) + b"".join(reversed(codes)))


class Finder:
    def __init__(self, folder: str, index: Index, archive: memoryview) -> None:
        self.folder, self.index, self.archive = folder, index, archive

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.index:
            return None
        file, digest, start = self.index[name]
        loader = _Loader(name, f"{self.folder}/{file}")
        with FileIO(loader.path) as source:
            if source_hash(source.readall()) != digest:
                return None  # Someone has edited it, so Python compiles it as if there were no archive.
        loader.code = marshal.loads(self.archive[-start:])
        return spec_from_file_location(name, loader.path, loader=loader)


class _Loader(SourceFileLoader):
    code: CodeType

    def get_code(self, fullname: str) -> CodeType:
        return self.code


if __name__ == "__main__":
    write(Path(sys.argv[1]))
