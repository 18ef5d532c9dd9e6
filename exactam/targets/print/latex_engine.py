"""LaTeX source to PDF, many documents in one run: starting TeX costs as much as twenty papers."""

import io
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from os import environ
from pathlib import Path

import pikepdf

from exactam.errors import InputError
from exactam.targets.print.merging import Binder

_QUICK = r"\pdfcompresslevel=1 \pdfobjcompresslevel=0"
_STARTS = r"\clearpage\typeout{[pages before: \the\ReadonlyShipoutCounter]}"


def latex_file(preamble: str, body: str) -> str:
    return f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def find_pdflatex() -> str:
    found = shutil.which("pdflatex")
    if found is None:
        raise InputError(
            "pdflatex was not found. Install TeX Live, or leave this option out.", "--engine latex"
        )
    return found


def compile_latex(preamble: str, bodies: Sequence[str], graphics: Mapping[str, bytes]) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(prefix="exactam-") as scratch:
        folder = Path(scratch)
        for name, content in graphics.items():
            (folder / name).write_bytes(content)
        joined = "".join(f"{_STARTS}\\begingroup\n{body}\n\\clearpage\\endgroup\n" for body in bodies)
        (folder / "all.tex").write_text(latex_file(preamble + _QUICK, joined + _STARTS), "utf-8")
        # TeX writes to our pipe as it goes, and so stops soon after we do, however we are stopped.
        run = subprocess.run(
            [find_pdflatex(), "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "all.tex"],
            cwd=folder,
            env={**environ, "SOURCE_DATE_EPOCH": "0", "max_print_line": "1000"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if run.returncode:
            said = re.search(r"^!(?:.*\n){1,6}", run.stdout, re.M)
            raise InputError(
                f"pdflatex stopped:\n{said[0] if said else run.stdout[-300:] + run.stderr[-300:]}"
            )
        starts = map(int, re.findall(r"\[pages before: (\d+)\]", run.stdout))
        with pikepdf.open(folder / "all.pdf") as whole:
            pages = list(whole.pages)
            for start, end in pairwise(starts):
                one, saved = Binder(), io.BytesIO()
                one.add_pages(pages[start:end])
                one.save(saved)
                yield saved.getvalue()
