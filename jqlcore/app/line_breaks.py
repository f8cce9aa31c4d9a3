"""Breaks Chinese text into lines. Tk breaks only at spaces, or else anywhere, even before a full stop."""

import re
from collections.abc import Callable

_CLOSING = "，。、；：！？）”》"
_UNBREAKABLE = re.compile(rf"[（“《]*(?:[!-~]+|.)[{_CLOSING}]* *")
_FULL_ENOUGH = 0.66  # a line this full may end early, at the end of a clause


def _lines_of(paragraph: str, measure: Callable[[str], int], width: int) -> list[str]:
    lines = [""]
    for word in _UNBREAKABLE.findall(paragraph):
        line = lines[-1]
        if line and measure((line + word).rstrip()) > width:
            clause_end = max(line.rfind(mark) for mark in "，。；：") + 1
            cut = clause_end if measure(line[:clause_end]) >= _FULL_ENOUGH * width else len(line)
            lines[-1:] = line[:cut].rstrip(), line[cut:].lstrip()
        lines[-1] += word
    return lines


def broken_into_lines(text: str, measure: Callable[[str], int], width: int) -> str:
    return "\n".join(
        line
        for paragraph in text.split("\n")
        for line in ([paragraph] if measure(paragraph) <= width else _lines_of(paragraph, measure, width))
    )
