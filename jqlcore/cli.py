"""The command line: python -m jqlcore show | convert | random."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from random import Random

from jqlcore.app.captions import RESULT_NAMES
from jqlcore.base.errors import LayoutError, NoLayoutInText, cause_of
from jqlcore.base.file_names import displayable, natural_key
from jqlcore.base.phrase import verbatim
from jqlcore.base.version import __version__
from jqlcore.formats.detection import load
from jqlcore.formats.export import export
from jqlcore.formats.findings import Found, Kind, Reading
from jqlcore.formats.jql import broken_rules
from jqlcore.formats.text.writer import grid_text
from jqlcore.rules.advice import advise
from jqlcore.rules.game import COLOURS
from jqlcore.rules.generators import random_layout
from jqlcore.system.folder_walk import is_text_name, walk


class _Complaints:
    """Bad inputs go to stderr, and set the exit status."""

    def __init__(self) -> None:
        self.status = 0

    def add(self, error: LayoutError) -> None:
        print(displayable(str(error)), file=sys.stderr)
        self.status = 1

    def add_problems(self, path: str, reading: Reading) -> None:
        for problem in reading.problems:
            self.add(LayoutError(problem, path))


def _readings(paths: Sequence[str], complaints: _Complaints) -> Iterator[tuple[str, Reading]]:
    for given in paths:
        files, in_folder = [given], os.path.isdir(given)
        if in_folder:
            entries = walk([given], lambda folder, error: complaints.add(LayoutError(cause_of(error), folder)))
            files = sorted((entry.path for entry in entries if entry), key=lambda path: (natural_key(path), path))
        for path in files:
            try:
                reading = load(path)[0]
            except LayoutError as error:
                if not (in_folder and is_text_name(path) and isinstance(error, NoLayoutInText)):
                    complaints.add(error)
            else:
                yield path, reading
                complaints.add_problems(path, reading)


def _seat_number(found: Found, place: int) -> int:
    return place if found.colour is None else found.colour


def _heading(path: str, reading: Reading, place: int) -> str:
    found = reading.found[place]
    if found.colour is not None:
        who = [COLOURS[found.colour], found.nickname, "own" * found.own, RESULT_NAMES[found.result].en]
        return f"{path}: seat {found.colour} ({', '.join(filter(None, who))})"
    return f"{path}: seat {place} (line {found.line})" if len(reading.found) > 1 else path


def _show(arguments: argparse.Namespace, complaints: _Complaints) -> None:
    for path, reading in _readings(arguments.paths, complaints):
        for place, found in enumerate(reading.found):
            heading, layout = displayable(_heading(path, reading, place)), found.layout
            notes = [note.en for note in (found.notice, broken_rules(layout)) if note and note.en]
            if arguments.line:
                print(layout.line)
                for note in notes:
                    print(f"{heading}: {note}", file=sys.stderr)
            else:
                print(
                    heading, grid_text(layout), *notes, *(advice.phrase.en for advice in advise(layout)), "", sep="\n"
                )


def _chosen_seat(path: str, reading: Reading, seat: str | None) -> Found:
    if seat is None and len(reading.found) == 1 and not reading.problems:
        return reading.found[0]
    for place, found in enumerate(reading.found):
        names = [str(_seat_number(found, place))]
        if found.colour is not None:
            names += [COLOURS[found.colour], *["own"] * found.own]
        if seat is not None and seat.lower() in names:
            return found
    numbers = [str(_seat_number(found, place)) for place, found in enumerate(reading.found)]
    choices = ", ".join(numbers) if len(numbers) <= len(COLOURS) else f"0 to {numbers[-1]}"
    if reading.kind is Kind.REPLAY:
        choices += ", a colour, or own"
    trouble = "it holds several layouts" if seat is None else f"it has no seat {seat}"
    raise LayoutError(verbatim(f"{trouble}; choose one with --seat ({choices})"), path)


def _convert(arguments: argparse.Namespace, complaints: _Complaints) -> None:
    source, destination = arguments.source, arguments.destination
    reading = load(source)[0]
    if arguments.seat is None:
        complaints.add_problems(source, reading)
    found = _chosen_seat(source, reading, arguments.seat)
    if reading.kind is Kind.TEXT and os.path.exists(destination) and os.path.samefile(source, destination):
        raise LayoutError(verbatim("writing over the source would lose the rest of its text"), destination)
    if found.notice:
        print(displayable(f"{source}: {found.notice.en}"), file=sys.stderr)
    export(found, destination)


def _random(arguments: argparse.Namespace, _complaints: _Complaints) -> None:
    random = Random(arguments.seed)
    for _ in range(arguments.n):
        print(random_layout(random, classic=arguments.classic).line)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _seed(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m jqlcore", description="Layouts for QQ four-player Junqi.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    show = commands.add_parser("show", help="print the layouts in files and folders")
    show.add_argument("--line", action="store_true", help="print line forms and nothing else")
    show.add_argument("paths", nargs="+", metavar="PATH", help="a layout, a replay, a text file or a folder")
    show.set_defaults(run=_show)

    convert = commands.add_parser("convert", help="write a layout as .jql, .png or .txt")
    convert.add_argument("source", metavar="SRC")
    convert.add_argument("destination", metavar="DEST")
    convert.add_argument("--seat", help="of a replay: 0 to 3, a colour, or own; of a text: its number, from 0")
    convert.set_defaults(run=_convert)

    random = commands.add_parser("random", help="print random layouts in line form")
    random.add_argument("-n", type=_count, default=1, help="how many (default 1)")
    random.add_argument("--seed", type=_seed, metavar="S", help="the same seed gives the same layouts")
    random.add_argument("--classic", action="store_true", help="use the original editor's method")
    random.set_defaults(run=_random)
    return parser


def _allow_chinese(stream: object) -> None:
    if isinstance(stream, io.TextIOWrapper):
        try:
            "军〇".encode(stream.encoding)
            stream.reconfigure(errors="replace")
        except UnicodeError:  # as in a pipe on an English Windows
            stream.reconfigure(encoding="utf-8")


def main(argv: Sequence[str] | None = None) -> int:
    _allow_chinese(sys.stdout)
    _allow_chinese(sys.stderr)
    arguments, complaints = _parser().parse_args(argv), _Complaints()
    try:
        arguments.run(arguments, complaints)
        sys.stdout.flush()
    except LayoutError as error:
        complaints.add(error)
    except BrokenPipeError:  # the reader has seen enough, as head does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return complaints.status
