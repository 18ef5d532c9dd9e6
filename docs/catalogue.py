"""Writes docs/forms/ from the code. The pictures need pdftoppm."""

import io
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from exactam import build
from exactam.forms.catalogue import Catalogue
from exactam.forms.describing import describe_form
from exactam.forms.form import Form
from exactam.forms.preparing import example_parts, prepare

FOLDER = Path(__file__).parent / "forms"
_NOTICE = "<!-- Written by `make catalogue`. -->"
_DPI = 96
_HEAD, _FOOT = 1.08, 0.8  # inches of the page that hold no problem


def pages() -> dict[str, str]:
    catalogue = Catalogue()
    families = {name: catalogue.family(name) for name in catalogue.families()}
    index = [
        f"{_NOTICE}\n# Catalogue of forms\n",
        f"{len(catalogue.all())} forms in {len(families)} families. Each comes as entry and as multiple",
        "choice. Every form also takes `difficulty`: `easy`, `medium` or `hard`.\n",
        "| Family | Forms |\n|---|---|",
        *(
            f"| [{name}]({name}.md) | {', '.join(form.name.partition('/')[2] for form in forms)} |"
            for name, forms in families.items()
        ),
    ]
    return {"README.md": "\n".join(index) + "\n"} | {
        f"{name}.md": _family(name, forms) for name, forms in families.items()
    }


def _family(name: str, forms: list[Form]) -> str:
    example = f"[an example](../../examples/instances/{name}.toml)"
    return "\n".join(
        [
            f"{_NOTICE}\n# {name}\n",
            f"`exactam solve` takes your own instance, as in {example}.\n",
            *map(_form, forms),
        ]
    )


def _form(form: Form) -> str:
    parts = [
        f"`{part.id}`{' (off by default)' * (not part.default)}" for part in example_parts(prepare(form))
    ]
    small = f" It has about {form.variants:,} distinct variants." if form.variants else ""
    lines = [
        f"## {form.name}\n",
        f"{form.summary}{small} Parts: {', '.join(parts)}.\n",
        f"![{form.title}: one variant as printed](images/{_picture_name(form)})\n",
    ]
    options = {name: one for name, one in describe_form(form)["options"].items() if name != "difficulty"}
    if options:
        lines.append("| Option | Default | Takes | Meaning |\n|---|---|---|---|")
    for name, option in options.items():
        default = "varies" if option["default"] is None else f"`{json.dumps(option['default'])}`"
        presets = "".join(f" `{preset}`: {json.dumps(value)}." for preset, value in option["presets"].items())
        meaning = f"{option['doc']}{presets}".replace("|", r"\|").replace("*", r"\*")
        lines.append(f"| `{name}` | {default} | {option['takes']} | {meaning} |")
    return "\n".join(lines).rstrip() + "\n"


def _picture_name(form: Form) -> str:
    return f"{form.name.replace('/', '_')}.png"


def _paint(form: Form, scratch: Path) -> None:
    from PIL import Image, ImageOps

    blueprint = {"title": form.name, "seed": "example", "kind": "practice", "print": {"room": 0}}
    (scratch / "sheet.json").write_text(json.dumps(blueprint | {"problems": [{"form": form.name}]}))
    build(scratch / "sheet.json", "pdf", scratch)
    [paper] = (scratch / "pdf" / "papers").iterdir()
    png = subprocess.check_output(["pdftoppm", "-r", str(_DPI), "-gray", "-png", "-singlefile", paper])
    page = Image.open(io.BytesIO(png)).convert("L")
    body = page.crop((0, round(_HEAD * _DPI), page.width, page.height - round(_FOOT * _DPI)))
    pixels = np.asarray(body)
    # The room to work is squeezed: a row stays only if there is ink near it.
    near_ink = np.convolve(pixels.min(axis=1) < 250, np.ones(17), "same") > 0
    body = Image.fromarray(pixels[near_ink])
    picture = ImageOps.expand(body.crop(ImageOps.invert(body).getbbox()), 10, 255)
    picture.quantize(16).save(FOLDER / "images" / _picture_name(form), optimize=True, bits=4)


if __name__ == "__main__":
    for old in [*FOLDER.glob("*.md"), *FOLDER.glob("images/*.png")]:
        old.unlink()
    (FOLDER / "images").mkdir(parents=True, exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
    for form in Catalogue().all():
        with tempfile.TemporaryDirectory() as scratch:
            _paint(form, Path(scratch))
