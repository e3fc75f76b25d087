"""`kg site`"""

import shlex
from pathlib import Path

import click

from kg.cli.common import PATH, common_options, printable
from kg.cli.progress import progress_line
from kg.errors import Error, counted


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--list", "lists", multiple=True, metavar="'NAME=VALUE ...'", help="Write this publication list too.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: as many as pay]")
@common_options
def site(folder: Path, lists: tuple[str, ...], jobs: int | None, graph: Path | None) -> None:
    """Write the explorer's pages, lists and Turtle as static files.

    DIR must be new, empty, or written by this command before. Links are relative, so the site works on any web host.

    \b
    kg site public
    kg site public --list 'keyword=gpu since=2020 group=type'
    """
    from kg.settings import load_settings
    from kg.web.site import write_site

    settings = load_settings(graph=graph, jobs=jobs)
    with progress_line() as progress:
        written = write_site(settings.graph, folder, list(map(_parameters, lists)), settings.jobs, progress)
    click.echo(printable(f"Wrote {counted(written.files, 'file')}. Open {folder / 'index.html'}"))
    for asked, name in zip(lists, written.lists, strict=True):
        click.echo(printable(f"{asked}: {folder / name}"))


def _parameters(text: str) -> dict[str, str]:
    try:
        return dict(word.split("=", 1) for word in shlex.split(text))
    except ValueError:
        raise Error(f"--list takes NAME=VALUE pairs, not {text!r}. Quote a value that has spaces.") from None
