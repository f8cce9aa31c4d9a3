"""Prints the layouts in files and folders."""

import argparse
import sys

from jqlcore.app.captions import RESULT_NAMES
from jqlcore.base.file_names import displayable
from jqlcore.cli.inputs import Complaints, readings, seat_number
from jqlcore.formats.findings import Reading
from jqlcore.formats.jql import broken_rules
from jqlcore.formats.text.writer import grid_text
from jqlcore.rules.advice import advise
from jqlcore.rules.game import COLOURS


def _heading(path: str, reading: Reading, place: int) -> str:
    found = reading.found[place]
    about = [found.member, found.where.en, f"line {found.line}" if found.line else ""]
    if seat := found.seat:
        about += [COLOURS[seat.colour], seat.nickname, "own" * seat.own, RESULT_NAMES[seat.result].en]
    elif found.colour is not None:
        about.append(COLOURS[found.colour])
    if len(reading.found) == 1 and not seat and not found.member:
        return path
    return f"{path}: seat {seat_number(reading, place)} ({', '.join(filter(None, about))})"


def run(arguments: argparse.Namespace, complaints: Complaints) -> None:
    for path, reading in readings(arguments.paths, complaints):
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--line", action="store_true", help="print line forms and nothing else")
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a layout, replay, text, picture, zip file or folder")
