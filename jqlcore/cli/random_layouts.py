"""Prints random layouts, or variations of one, in line form."""

import argparse
import sys
from itertools import islice
from random import Random

from jqlcore.base.errors import LayoutError
from jqlcore.base.phrase import verbatim
from jqlcore.cli.inputs import Complaints
from jqlcore.formats.detection import load
from jqlcore.rules.generators import random_layout
from jqlcore.rules.variations import all_variations


def _print_variations(path: str, count: int, random: Random, complaints: Complaints) -> None:
    reading = load(path)[0]
    complaints.add_problems(path, reading)
    if len({found.layout for found in reading.found}) > 1 or reading.problems:
        raise LayoutError(verbatim("it holds several layouts; take one out with convert --seat"), path)
    printed = 0
    for layout in islice(all_variations(reading.found[0].layout, random, {}), min(count, sys.maxsize)):
        print(layout.line)
        printed += 1
    if printed < count:
        raise LayoutError(verbatim(f"it has only {printed:,} variations, not {count:,}"), path)


def run(arguments: argparse.Namespace, complaints: Complaints) -> None:
    random = Random(arguments.seed)
    if arguments.like is not None:
        _print_variations(arguments.like, arguments.n, random, complaints)
        return
    for _ in range(arguments.n):
        print(random_layout(random, classic=arguments.classic).line)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _seed(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-n", type=_count, default=1, help="how many (default 1)")
    parser.add_argument("--seed", type=_seed, metavar="S", help="the same seed gives the same layouts")
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--classic", action="store_true", help="use the original editor's method")
    method.add_argument("--like", metavar="FILE", help="distinct variations of its layout, two to six cells away")
