"""The command that starts the web page."""

from typing import Annotated

from typer import Option, Typer

from ..support import limits


def serve(
    port: Annotated[int, Option(help="The port; 0 takes any that is free.", metavar="N")] = 8019,
    host: Annotated[
        str, Option(help="Use 0.0.0.0 to let phones in. It prints a QR code for them.", metavar="ADDRESS")
    ] = "127.0.0.1",
    names: Annotated[
        list[str] | None, Option("--name", help="A name that it answers to, such as odds.club.org.", metavar="NAME")
    ] = None,
    public: Annotated[
        bool, Option("--public", help="For a club's server: no imports or article sources, and tighter limits.")
    ] = False,
    no_open: Annotated[bool, Option("--no-open", help="Do not open it in a browser.")] = False,
) -> None:
    """Start the web page and the JSON API, and open the page in a browser."""
    from ..web.server import launch as server
    from ..web.server.settings import settings_for

    settings = settings_for(public, (host, *(names or ())))
    server.serve(host, limits.whole("The port", port, 0, 65535), settings, opens=not no_open)


def register(app: Typer) -> None:
    app.command(rich_help_panel="No terminal needed")(serve)
