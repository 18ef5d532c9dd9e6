"""PDFs put together from the pages of others."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import pikepdf


class Binder:
    """It keeps the list of pages itself: each ``Pdf.pages.append`` takes longer than the one before."""

    def __init__(self) -> None:
        self._pdf = pikepdf.new()
        self._pages: list[pikepdf.Object] = []

    def add_pages(self, pages: Iterable[pikepdf.Page]) -> None:
        for page in pages:
            if "/StructParents" in page.obj:
                del page.obj["/StructParents"]
            self._pages.append(self._pdf.copy_foreign(page.obj))

    def add_paper(self, path: Path) -> int:
        """Add a paper, and a blank page if the next would begin on its back. Returns the pages added."""
        before = len(self._pages)
        with pikepdf.open(path) as paper:
            self.add_pages(paper.pages)
        if len(self._pages) % 2:
            size = self._pages[-1].MediaBox
            blank = pikepdf.Dictionary(Type=pikepdf.Name.Page, MediaBox=list(size.as_list()), Resources={})
            self._pages.append(self._pdf.make_indirect(blank))
        return len(self._pages) - before

    def save(self, file: BinaryIO) -> None:
        tree = self._pdf.Root.Pages
        for page in self._pages:
            page.Parent = tree
        tree.Kids, tree.Count = pikepdf.Array(self._pages), len(self._pages)
        self._pdf.save(file, static_id=True, min_version="1.7")
        self._pdf.close()
