"""Prints the layouts in files and folders."""

import argparse
import sys

from jqlcore.app.captions import RESULT_NAMES
from jqlcore.base.file_names import displayable
from jqlcore.cli.inputs import Complaints, readings
from jqlcore.formats.findings import Reading
from jqlcore.formats.jql import broken_rules
from jqlcore.formats.text.writer import grid_text
from jqlcore.rules.advice import advise
from jqlcore.rules.game import COLOURS


def _heading(path: str, reading: Reading, place: int) -> str:
    found = reading.found[place]
    if seat := found.seat:
        who = [COLOURS[seat.colour], seat.nickname, "own" * seat.own, RESULT_NAMES[seat.result].en]
        return f"{path}: seat {seat.colour} ({', '.join(filter(None, who))})"
    return f"{path}: seat {place} (line {found.line})" if len(reading.found) > 1 else path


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
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a layout, a replay, a text file or a folder")
