"""What F1 shows."""

from collections.abc import Sequence
from typing import NamedTuple

from jqlcore.app.commands import Command, with_shortcuts
from jqlcore.base.phrase import Phrase, verbatim
from jqlcore.base.version import __version__
from jqlcore.rules.board import RULES


class Section(NamedTuple):
    heading: Phrase
    paragraphs: Sequence[Phrase]


SHORTCUTS = Phrase("Shortcuts", "快捷键")
SECTIONS = (
    Section(
        Phrase("Arranging", "怎样布阵"),
        (
            Phrase(
                "Click two pieces, drag one onto another, or use the arrow keys and Space. Esc cancels.",
                "先后点两个棋子、把一个拖到另一个上，或用方向键加空格，都可以交换。Esc 取消。",
            ),
            Phrase(
                "Ctrl+click pins a piece; random layouts then arrange only the rest.",
                "按住 Ctrl 点棋子可以固定它，\n随机布局只调整其余棋子。",
            ),
            Phrase(
                "Drop a layout, a replay or a text file on the board to open it.",
                "把布局、复盘或文本文件拖到棋盘上即可打开。",
            ),
        ),
    ),
    Section(Phrase("Rules", "规则"), (*RULES.values(), Phrase("Camps (行营) stay empty.", "行营里不能放棋子。"))),
    Section(
        verbatim(f"jqledit {__version__}"),
        (
            Phrase(
                "Random layouts and advice show what is common in real games. They do not show what wins. "
                "The classic random layout only keeps the rules.",
                "随机布局和提示反映的是实战中常见的摆法，常见不代表能赢。经典随机布局只保证合规则。",
            ),
            Phrase(
                "Replay data: Teaonly/4nationwar\nGlyphs: Noto Sans CJK (SIL OFL)",
                "复盘数据：Teaonly/4nationwar\n棋子字体：Noto Sans CJK（SIL OFL）",
            ),
        ),
    ),
)


def shortcut_rows(commands: Sequence[Command]) -> list[tuple[Phrase, str]]:
    return [(command.label, ", ".join(command.keys)) for command in with_shortcuts(commands)]
