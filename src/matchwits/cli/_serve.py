"""`matchwits serve`: the page."""

import socket
import webbrowser

import click

from matchwits._i18n import _


@click.command("serve", help=_("Open the page in your browser."))
@click.option("--port", type=click.IntRange(0, 65535), default=8642, help=_("The port to use."))
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
def command(port: int, no_browser: bool) -> None:
    import uvicorn

    from matchwits.server import create_app

    listener = socket.create_server(("127.0.0.1", port))
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    click.echo(_("Matchwits is at {address} (Ctrl-C stops it)").format(address=address))
    if not no_browser:
        webbrowser.open(address)
    uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])
