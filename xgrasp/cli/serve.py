"""`xgrasp serve`."""

import click

from xgrasp.cli.shared.answering import open_model
from xgrasp.cli.shared.options import config_option, folder_option
from xgrasp.cli.shared.printing import notice, say


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    help="Queries answered at once  [default: the cores plus 2, at most 8]",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86400, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Stop a query that runs longer.",
)
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="Also answer for this host name, such as a reverse proxy's. May be repeated.",
)
@folder_option
@config_option
def serve(
    host: str,
    port: int,
    workers: int | None,
    time_limit: float,
    hosts: tuple[str, ...],
    folder: str | None,
    config: str | None,
) -> None:
    """Serve the web page and the HTTP API.

    Their address is printed when they are ready. The server only reads, and picks up a rebuilt
    model by itself.
    """
    from xgrasp.web.serving.server import Server
    from xgrasp.web.serving.worker import ModelSource

    server = Server(host, port)
    source = ModelSource(open_model(folder, config).path, config)

    def announce() -> None:
        say(server.url)
        notice(f"Open that address in a browser; {server.url}docs describes the API. Ctrl-C stops.")
        if not server.is_private:
            notice("There is no login: whoever can reach this address can read the model's text.")

    server.run(source, workers, time_limit, hosts, announce)
