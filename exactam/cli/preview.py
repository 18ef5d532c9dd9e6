from contextlib import suppress
from pathlib import Path

import click

from exactam.cli import _shared


@click.command("preview")
@click.argument("blueprint", type=click.Path(path_type=Path), required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port.  [default: a free one]")
@click.option("--open/--no-open", "browse", default=None, help="Open a browser.  [default: from a terminal]")
@_shared.sitting_option
@_shared.code_option
def command(blueprint: Path | None, port: int, browse: bool | None, sitting: str) -> None:
    """Try problems in a browser, as students will.

    It serves this machine only, and needs no network and no PrairieLearn.

    \b
    Examples:
      exactam preview
      exactam preview exam.toml --port 8000
    """
    import sys
    import threading
    import webbrowser

    from exactam.preview.pages import Site
    from exactam.preview.server import Server

    site = Site(_shared.catalogue(), blueprint, sitting)
    site.plan()
    with Server(site, port) as server, suppress(KeyboardInterrupt):
        click.echo(server.url)
        _shared.say("Open that address in a browser. Press Ctrl+C to stop.")
        if sys.stdout.isatty() if browse is None else browse:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
