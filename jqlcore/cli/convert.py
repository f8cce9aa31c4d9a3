"""Writes a layout as .jql, .png or .txt."""

import argparse
import os
import sys

from jqlcore.base.errors import LayoutError
from jqlcore.base.file_names import displayable
from jqlcore.base.phrase import verbatim
from jqlcore.cli.inputs import Complaints, seat_number
from jqlcore.formats.detection import load
from jqlcore.formats.export import export, layout_name
from jqlcore.formats.findings import Found, Kind, Reading
from jqlcore.rules.game import COLOURS
from jqlcore.system.lettering import lettering


def _chosen_seat(path: str, reading: Reading, seat: str | None) -> Found:
    if seat is None and len(reading.found) == 1 and not reading.problems:
        return reading.found[0]
    numbers = [str(seat_number(reading, place)) for place in range(len(reading.found))]
    chosen = []
    for number, found in zip(numbers, reading.found, strict=True):
        names = [number, found.where.en.lower()] if found.where.en else [number]
        if found.colour is not None:
            names.append(COLOURS[found.colour])
        if found.seat and found.seat.own:
            names.append("own")
        if seat is not None and seat.lower() in names:
            chosen.append(found)
    if len(chosen) == 1:
        return chosen[0]
    choices = ", ".join(numbers) if len(numbers) <= len(COLOURS) else f"0 to {numbers[-1]}"
    if reading.kind is Kind.REPLAY:
        choices += ", a colour, or own"
    trouble = "it holds several layouts" if seat is None or chosen else f"it has no seat {seat}"
    raise LayoutError(verbatim(f"{trouble}; choose one with --seat ({choices})"), path)


def run(arguments: argparse.Namespace, complaints: Complaints) -> None:
    source, destination = arguments.source, arguments.destination
    reading = load(source)[0]
    if arguments.seat is None:
        complaints.add_problems(source, reading)
    found = _chosen_seat(source, reading, arguments.seat)
    if reading.kind is not Kind.JQL and os.path.exists(destination) and os.path.samefile(source, destination):
        raise LayoutError(verbatim("writing over the source would lose the rest of it"), destination)
    if found.notice:
        print(displayable(f"{source}: {found.notice.en}"), file=sys.stderr)
    export(found, destination, layout_name(source, found), lettering)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SRC")
    parser.add_argument("destination", metavar="DEST")
    parser.add_argument("--seat", help="of a replay: 0 to 3, a colour, or own; otherwise the number that show prints")
