"""The board's one table of commands."""

import os
from functools import partial

from jqlcore.app.captions import COLOUR_NAMES
from jqlcore.app.commands import SEPARATOR, Command, command_for
from jqlcore.app.copying import COPY_FILE, COPY_FILE_KEY, COPY_TEXT, USE_IN_THE_GAME
from jqlcore.app.links import Links
from jqlcore.app.prompts import SAVE, SAVE_AS, Prompts
from jqlcore.app.settings import DEFAULT_ZOOM, ZOOMS
from jqlcore.base.phrase import Phrase, verbatim
from jqlcore.editing.open_and_save import Filing
from jqlcore.editing.session import Session
from jqlcore.editing.sharing import Sharing

_DEFAULT_ZOOM_LABEL = Phrase("{zoom}% (usual size)", "{zoom}%（默认大小）").fill(zoom=DEFAULT_ZOOM)
_ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


class Commands:
    def __init__(self, session: Session, prompts: Prompts, windows: Links, dpi_scale: float) -> None:
        self._session = session
        self._windows = windows
        self._dpi_scale = dpi_scale
        self.filing = Filing(session, prompts)
        self._sharing = Sharing(session, self.filing, prompts)

    @property
    def scale(self) -> float:
        return self._dpi_scale * self._session.settings.zoom / 100

    def menu(self, cell: int | None) -> list[Command]:
        """The commands as they stand now. `cell` is the piece that the player points at or holds."""
        session, editor, filing = self._session, self._session.editor, self.filing
        pin = (
            Phrase("Unpin This Piece", "取消固定这个棋子")
            if cell in editor.pinned
            else Phrase("Pin This Piece", "固定这个棋子")
        )
        return [
            Command(Phrase("Open…", "打开…"), filing.ask_and_open, ("Ctrl+O",)),
            Command(Phrase("Library…", "布局库…"), self._windows.show_library, ("Ctrl+L",)),
            Command(SAVE, filing.save, ("Ctrl+S",)),
            Command(Phrase("File", "文件"), submenu=self._file_menu()),
            SEPARATOR,
            Command(Phrase("Undo", "撤销"), editor.undo, ("Ctrl+Z",), editor.history.can_undo),
            Command(Phrase("Redo", "重做"), editor.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), editor.history.can_redo),
            Command(Phrase("Flip Left-Right", "左右翻转"), editor.flip, ("Ctrl+F",)),
            Command(Phrase("Random Layout", "随机布局"), session.arrange, ("Ctrl+R",)),
            Command(pin, partial(session.toggle_pin, cell), ("P",)),
            Command(Phrase("Arrange", "布阵工具"), submenu=self._arrange_menu()),
            SEPARATOR,
            Command(Phrase("Copy as Image", "复制为图片"), partial(self._sharing.copy_image, self.scale), ("Ctrl+C",)),
            Command(Phrase("Paste", "粘贴布局"), self._sharing.paste, ("Ctrl+V",)),
            Command(Phrase("Share", "分享"), submenu=self._share_menu()),
            SEPARATOR,
            Command(Phrase("Settings", "设置"), submenu=self._settings_menu()),
            Command(Phrase("Help", "帮助"), self._windows.show_help, ("F1",)),
        ]

    def _file_menu(self) -> list[Command]:
        filing = self.filing
        recent = [
            Command(verbatim(_short_path(path)), partial(filing.open, path))
            for path in self._session.settings.recent_files
        ]
        return [
            Command(Phrase("New", "新建"), filing.new, ("Ctrl+N",)),
            Command(SAVE_AS, filing.save_as, ("Ctrl+Shift+S",)),
            Command(Phrase("Recent Files", "最近的文件"), enabled=bool(recent), submenu=recent),
            SEPARATOR,
            Command(Phrase("Previous in Folder", "上一个布局"), partial(filing.browse, -1), ("PageUp",)),
            Command(Phrase("Next in Folder", "下一个布局"), partial(filing.browse, 1), ("PageDown",)),
            SEPARATOR,
            Command(Phrase("Exit", "退出"), self._windows.quit, ("Ctrl+Q",)),
        ]

    def _switch(self, label: Phrase, setting: str, key: str) -> Command:
        is_on: bool = getattr(self._session.settings, setting)
        return Command(label, partial(self._session.settings.change, **{setting: not is_on}), (key,), checked=is_on)

    def _choice(self, label: Phrase, setting: str, value: object, *keys: str) -> Command:
        settings = self._session.settings
        return Command(
            label, partial(settings.change, **{setting: value}), keys, checked=getattr(settings, setting) == value
        )

    def _arrange_menu(self) -> list[Command]:
        session = self._session
        return [
            Command(
                Phrase("Classic Random Layout", "经典随机布局"),
                partial(session.arrange, classic=True),
                ("Ctrl+Shift+R",),
            ),
            Command(
                Phrase("Unpin All", "全部取消固定"), session.editor.unpin_all, ("Shift+P",), bool(session.editor.pinned)
            ),
            self._switch(Phrase("Show Common Places", "显示常见位置"), "show_shares", "Ctrl+H"),
        ]

    def _share_menu(self) -> list[Command]:
        return [
            Command(COPY_TEXT, self._sharing.copy_text, ("Ctrl+Shift+C",)),
            Command(COPY_FILE, self._sharing.copy_file, (COPY_FILE_KEY,)),
            Command(USE_IN_THE_GAME, self._sharing.copy_path, ("Ctrl+Shift+P",)),
            Command(Phrase("Save as PNG…", "保存为图片…"), partial(self.filing.save_image, self.scale), ("Ctrl+E",)),
        ]

    def _settings_menu(self) -> list[Command]:
        step_zoom = self._session.settings.step_zoom
        zooms = [
            Command(Phrase("Zoom In", "放大"), partial(step_zoom, 1), ("Ctrl++",)),
            Command(Phrase("Zoom Out", "缩小"), partial(step_zoom, -1), ("Ctrl+-",)),
            SEPARATOR,
            *(
                self._choice(_DEFAULT_ZOOM_LABEL, "zoom", zoom, "Ctrl+0")
                if zoom == DEFAULT_ZOOM
                else self._choice(verbatim(f"{zoom}%"), "zoom", zoom)
                for zoom in ZOOMS
            ),
        ]
        languages = [
            self._choice(Phrase("Follow the System", "跟随系统"), "language", ""),
            self._choice(verbatim("中文"), "language", "zh"),
            self._choice(verbatim("English"), "language", "en"),
        ]
        return [
            *(
                self._choice(name, "colour", colour, f"Ctrl+{number}")
                for number, (colour, name) in enumerate(COLOUR_NAMES.items(), 1)
            ),
            SEPARATOR,
            Command(Phrase("Zoom", "缩放"), submenu=zooms),
            Command(verbatim("语言 / Language"), submenu=languages),
            self._switch(Phrase("Always on Top", "总在最前"), "on_top", "Ctrl+T"),
        ]

    def for_key(self, key: str) -> Command | None:
        session, editor = self._session, self._session.editor
        if key in _ARROWS:
            return Command(verbatim(key), partial(editor.move_hover, *_ARROWS[key]))
        if key in ("Space", "Enter"):
            return Command(verbatim(key), lambda: session.report_swap(editor.pick(editor.hover)))
        if key == "Esc":
            return Command(verbatim(key), editor.cancel)
        return command_for(key, self.menu(editor.held if editor.hover is None else editor.hover))


def _short_path(path: str) -> str:
    """With its folder, since many files share a name like 5.jql."""
    folder, name = os.path.split(path)
    return f"{name}   ({os.path.basename(folder) or folder})"
