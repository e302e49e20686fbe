"""`matchwits site`: the page as static files."""

from pathlib import Path

import click

from matchwits._i18n import _


@click.command("site", help=_("Write the page as files that any web host can serve."))
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--pyodide",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help=_("A folder with Pyodide in it. Without this, npm downloads it."),
)
def command(folder: Path, pyodide: Path | None) -> None:
    from matchwits.site import build_site

    files = build_site(folder, pyodide=pyodide, progress=lambda news: click.echo(news, err=True))
    size = sum(path.stat().st_size for path in files) / 1e6
    shown = f'"{folder}"' if " " in str(folder) else folder
    click.echo(
        _(
            "The site is in {folder} ({count} files, {size:.0f} MB). "
            "Copy the whole folder to a web host.\n"
            "To try it first, run this and open http://127.0.0.1:8000/\n"
            "  python3 -m http.server --bind 127.0.0.1 --directory {shown}"
        ).format(folder=folder, count=len(files), size=size, shown=shown)
    )
