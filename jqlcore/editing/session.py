"""One running editor: its board, its document, its settings and what the status line says."""

from enum import Enum
from typing import NamedTuple

from jqlcore.app.named_layout import NamedLayout
from jqlcore.app.workspace import PROGRAM, Workspace
from jqlcore.base.file_names import same_path, stem_of
from jqlcore.base.phrase import NOTHING, Phrase
from jqlcore.editing.document import Document
from jqlcore.editing.editor import Editor
from jqlcore.editing.recovery import RecoveryFile, Work
from jqlcore.formats.jql import broken_rules
from jqlcore.rules.advice import advise
from jqlcore.rules.board import PIECE_CELLS
from jqlcore.rules.layout import STARTING_LAYOUT, flag_is_left
from jqlcore.rules.pieces import FULL_NAME

_UNTITLED = Phrase("Untitled", "未命名")
_HOW_TO_BEGIN = Phrase(
    "Click two pieces to swap them.\nRight-click for the menu.", "先后点两个棋子即可交换。\n点右键打开菜单。"
)
_MEND = Phrase("Move the marked pieces before saving. {rules}", "请先移开打叉的棋子才能保存。{rules}")
_SHARES = Phrase(
    "How often real players put {name} on each cell, with the flag on the {side}.",
    "军旗在{side}时，实战中各位置摆{name}的比例。",
)


class Tone(Enum):
    PLAIN = "plain"
    ADVICE = "advice"
    FAULT = "fault"


class Status(NamedTuple):
    phrase: Phrase
    tone: Tone = Tone.PLAIN


class Tile(NamedTuple):
    piece: int
    dimmed: bool
    pinned: bool
    mark: str  # "misplaced", "advice" or ""


class Session:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.settings = workspace, workspace.settings
        self.editor = Editor(STARTING_LAYOUT)
        self.document = Document(STARTING_LAYOUT)
        self.recovery = RecoveryFile(workspace.home)
        self.message: Status | None = None
        self._message_yields = False

    @property
    def is_changed(self) -> bool:
        return self.document.borrowed or self.editor.layout != self.document.baseline

    @property
    def name(self) -> Phrase | str:
        return self.document.name or _UNTITLED

    @property
    def shown(self) -> NamedLayout:
        document = self.document
        return NamedLayout(self.editor.layout, document.stem, document.origin, document.place, document.header)

    @property
    def title(self) -> Phrase:
        title = Phrase("{mark}{name} - {program}", "{mark}{name} - {program}")
        return title.fill(mark="*" * self.is_changed, name=self.name, program=PROGRAM)

    def say(self, phrase: Phrase | None, tone: Tone = Tone.PLAIN, *, yields: bool = False) -> None:
        """Show a message. One that `yields` is not worth hiding a fault or advice for."""
        self.message = Status(phrase, tone) if phrase else None
        self._message_yields = yields

    def _standing_status(self) -> Status | None:
        layout, held = self.editor.layout, self.editor.held
        if held is not None and self.settings.show_shares:
            side = Phrase("left", "左") if flag_is_left(layout.cells) else Phrase("right", "右")
            return Status(_SHARES.fill(name=FULL_NAME[layout.cells[held]], side=side))
        if not layout.is_legal:
            return Status(_MEND.fill(rules=broken_rules(layout)), Tone.FAULT)
        advice = advise(layout)
        return Status(advice[0].phrase, Tone.ADVICE) if advice else None

    @property
    def message_hides_something(self) -> bool:
        return self.message is not None and not self._message_yields and self._standing_status() is not None

    @property
    def status(self) -> Status:
        standing = self._standing_status()
        if self.message and not (standing and self._message_yields):
            return self.message
        history = self.editor.history
        return standing or Status(NOTHING if history.can_undo or history.can_redo else _HOW_TO_BEGIN)

    def tiles(self) -> dict[int, Tile]:
        editor, layout = self.editor, self.editor.layout
        marks = {advice.cell: "advice" for advice in advise(layout)} | dict.fromkeys(layout.misplaced, "misplaced")
        dimmed = editor.out_of_reach() | {editor.dragged}
        return {
            cell: Tile(layout.cells[cell], cell in dimmed, cell in editor.pinned, marks.get(cell, ""))
            for cell in PIECE_CELLS
        }

    def shares(self) -> dict[int, float]:
        """Of the piece in hand, when the switch is on."""
        held, layout = self.editor.held, self.editor.layout
        if held is None or not self.settings.show_shares:
            return {}
        from jqlcore.rules.realistic_random import shipped_model

        return shipped_model().shares_of(layout.cells[held], layout)

    def report_swap(self, refusal: Phrase | None) -> None:
        self.say(refusal, Tone.FAULT)

    def arrange(self, *, classic: bool = False) -> None:
        pinned, before = self.editor.pinned, self.editor.layout
        self.editor.arrange(classic=classic)
        if self.editor.pinned != pinned:
            self.say(
                Phrase(
                    "Pins that ruled out a legal layout were released.", "有些固定的棋子使布局不合规则，已取消固定。"
                )
            )
        elif pinned and self.editor.layout == before:
            self.say(Phrase("The pins leave little or nothing to arrange.", "固定的棋子太多，没有多少可以调整的了。"))

    def toggle_pin(self, cell: int | None) -> None:
        if cell is None:
            self.say(Phrase("Point at a piece first, then pin it.", "请先把鼠标指到棋子上，再固定它。"))
            return
        self.editor.toggle_pin(cell)
        pinned = Phrase("{name} is pinned: random layouts leave it here.", "{name}已固定，随机布局时不会移动。")
        self.say(pinned.fill(name=FULL_NAME[self.editor.layout.cells[cell]]) if cell in self.editor.pinned else None)

    def follow_file(self, old: str, new: str) -> None:
        """The library has renamed a file, or deleted it if `new` is empty."""
        if any(same_path(old, path) for path in self.settings.recent_files):
            self.settings.forget_file(old)
            if new:
                self.settings.remember_file(new)
        if same_path(self.document.origin, old):
            self.document = self.document._replace(origin=new)
        if same_path(self.document.path, old):
            self.document = self.document._replace(path=new, stem=stem_of(new or old), borrowed=not new)

    def keep_unsaved_work(self, *, durable: bool = False) -> None:
        if self.is_changed:
            self.recovery.keep(Work(self.editor.layout, self.editor.pinned, self.document), durable=durable)
        else:
            self.recovery.discard()
