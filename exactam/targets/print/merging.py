"""One file for the print room."""

from pathlib import Path

import pikepdf


class Merged:
    def __init__(self) -> None:
        self._pdf = pikepdf.new()
        self.lengths: set[int] = set()

    def add(self, path: Path) -> None:
        """Add a paper, and a blank page if the next would otherwise begin on its back."""
        with pikepdf.open(path) as paper:
            pages = list(paper.pages)
            for page in pages:
                if "/StructParents" in page.obj:
                    del page.obj["/StructParents"]
                self._pdf.pages.append(page)
            if len(pages) % 2:
                _, _, width, height = map(float, pages[-1].mediabox)
                self._pdf.add_blank_page(page_size=(width, height))
        self.lengths.add(len(pages) + len(pages) % 2)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            self._pdf.save(file, static_id=True, min_version="1.7")
        self._pdf.close()
