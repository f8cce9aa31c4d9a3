"""Prints random layouts in line form."""

import argparse
from random import Random

from jqlcore.cli.inputs import Complaints
from jqlcore.rules.generators import random_layout


def run(arguments: argparse.Namespace, _complaints: Complaints) -> None:
    random = Random(arguments.seed)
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
    parser.add_argument("--classic", action="store_true", help="use the original editor's method")
