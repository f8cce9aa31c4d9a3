"""Writes a layout as .jql, .png or .txt."""

import argparse
import os
import sys

from jqlcore.base.errors import LayoutError
from jqlcore.base.file_names import displayable
from jqlcore.base.phrase import verbatim
from jqlcore.cli.inputs import Complaints
from jqlcore.formats.detection import load
from jqlcore.formats.export import export, layout_name
from jqlcore.formats.findings import Found, Kind, Reading
from jqlcore.rules.game import COLOURS
from jqlcore.system.lettering import lettering


def _seat_number(found: Found, place: int) -> int:
    return found.seat.colour if found.seat else place


def _chosen_seat(path: str, reading: Reading, seat: str | None) -> Found:
    if seat is None and len(reading.found) == 1 and not reading.problems:
        return reading.found[0]
    for place, found in enumerate(reading.found):
        names = [str(_seat_number(found, place))]
        if found.seat:
            names += [COLOURS[found.seat.colour], *["own"] * found.seat.own]
        if seat is not None and seat.lower() in names:
            return found
    numbers = [str(_seat_number(found, place)) for place, found in enumerate(reading.found)]
    choices = ", ".join(numbers) if len(numbers) <= len(COLOURS) else f"0 to {numbers[-1]}"
    if reading.kind is Kind.REPLAY:
        choices += ", a colour, or own"
    trouble = "it holds several layouts" if seat is None else f"it has no seat {seat}"
    raise LayoutError(verbatim(f"{trouble}; choose one with --seat ({choices})"), path)


def run(arguments: argparse.Namespace, complaints: Complaints) -> None:
    source, destination = arguments.source, arguments.destination
    reading = load(source)[0]
    if arguments.seat is None:
        complaints.add_problems(source, reading)
    found = _chosen_seat(source, reading, arguments.seat)
    if reading.kind is Kind.TEXT and os.path.exists(destination) and os.path.samefile(source, destination):
        raise LayoutError(verbatim("writing over the source would lose the rest of its text"), destination)
    if found.notice:
        print(displayable(f"{source}: {found.notice.en}"), file=sys.stderr)
    export(found, destination, layout_name(source, found), lettering)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SRC")
    parser.add_argument("destination", metavar="DEST")
    parser.add_argument("--seat", help="of a replay: 0 to 3, a colour, or own; of a text: its number, from 0")
