"""The library's state: its folders, the scan, and the rows that answer the present query."""

import threading
import time
from typing import NamedTuple

from jqlcore.app.captions import DOT, Card, seat_caption, seat_name
from jqlcore.app.links import BoardLink
from jqlcore.app.workspace import Workspace
from jqlcore.base.file_names import natural_key
from jqlcore.base.phrase import NEWLINE, NOTHING, Phrase, verbatim
from jqlcore.library.catalogue import Catalogue, Order, Query
from jqlcore.library.occurrence import Source
from jqlcore.library.scanner import Scanner
from jqlcore.rules.game import COLOURS

_QUIET_SCAN = 0.4  # seconds; a rescan that ends sooner is not worth a flicker
_REST_WHILE_SCANNING = 8  # times as long as the last answer took, since sorting holds up the scan
_EMPTY = Phrase(
    "No layouts yet.\n\nDrop a folder of layouts or replays here,\nor choose Folders → Add Folder.",
    "还没有布局。\n\n把存放布局或复盘的文件夹拖到这里，\n或点“文件夹”→“添加文件夹”。",
)


class _Answer(NamedTuple):
    version: int
    query: Query
    catalogue: Catalogue
    rows: list[Source]
    keys: list[bytes]


def describe_source(source: Source) -> Phrase:
    name, seat = verbatim(source.name), source.seat
    if seat:
        return DOT.join([seat_caption(seat), name])
    return verbatim(f"{name.en} #{source.place + 1}") if source.place else name


class Library:
    def __init__(self, workspace: Workspace, board: BoardLink) -> None:
        self._workspace = workspace
        self._board = board
        self.scanner = Scanner()
        self.query = Query()
        self.match_pins = False
        self.stopped = False
        self._scanned_folders: list[str] | None = None
        self._scan_again = False
        self._answer = _Answer(0, self.query, Catalogue(), [], [])
        self._fresh: _Answer | None = None
        self._worker: threading.Thread | None = None
        self._rest_until = 0.0

    @property
    def folders(self) -> list[str]:
        return [*self._workspace.game.folders, *self._workspace.settings.library_folders]

    @property
    def rows(self) -> list[Source]:
        return self._answer.rows

    @property
    def keys(self) -> list[bytes]:
        return self._answer.keys

    @property
    def catalogue(self) -> Catalogue:
        return self._answer.catalogue

    def rescan(self) -> None:
        """Look for new and changed files, unless the player has stopped the reading."""
        self._scan_again = True

    def stop(self) -> None:
        self.stopped = True
        self.scanner.cancel()

    def resume(self) -> None:
        self.stopped, self._scan_again = False, True

    def _full_query(self) -> Query:
        board = self._board.shown.layout.cells if self.query.order is Order.LIKENESS else b""
        return self.query._replace(board=board, pins=tuple(sorted(self._board.pins.items())) if self.match_pins else ())

    @property
    def is_settled(self) -> bool:
        waiting = self.scanner.is_running or (self._scan_again and not self.stopped) or self._scanned_folders is None
        return not waiting and self._answer[:2] == (self.scanner.version, self._full_query())

    def _work_out(self, query: Query) -> None:
        began, version = time.monotonic(), self.scanner.version
        catalogue = self.catalogue if version == self._answer.version else Catalogue(self.scanner.sources())
        rows = catalogue.find(query)
        self._fresh = _Answer(version, query, catalogue, rows, [row.key for row in rows])
        self._rest_until = time.monotonic() + _REST_WHILE_SCANNING * (time.monotonic() - began)

    def poll(self) -> bool:
        """Move the background work along; whether the rows have changed."""
        folders = self.folders
        if folders != self._scanned_folders or (self._scan_again and not self.stopped and not self.scanner.is_running):
            self._scanned_folders, self._scan_again, self.stopped = folders, False, False
            self.scanner.start(folders)
        if self._worker and self._worker.is_alive():
            return False
        fresh, self._fresh = self._fresh, None
        self._answer = fresh or self._answer
        query = self._full_query()
        resting = self.scanner.is_running and time.monotonic() < self._rest_until
        if query != self._answer.query or (self.scanner.version != self._answer.version and not resting):
            self._worker = threading.Thread(target=self._work_out, args=(query,), daemon=True)
            self._worker.start()
        return fresh is not None

    def card(self, index: int) -> Card:
        source = self.rows[index]
        seat, record = source.seat, self.catalogue.record(source.key)
        detail = NOTHING
        if record.played:
            detail = Phrase("{won}W {drawn}D {lost}L", "{won}胜 {drawn}和 {lost}负").fill(**record._asdict())
        elif (count := len(self.catalogue.sources(source))) > 1:
            detail = Phrase("{count} copies", "{count} 份").fill(count=count)
        if seat:
            title = seat_name(seat)
            return Card(source.cells, COLOURS[seat.colour], title, detail)
        return Card(source.cells, self._workspace.settings.colour, describe_source(source), detail)

    def describe_selection(self, source: Source | None, count: int) -> Phrase:
        if count > 1:
            return Phrase("{count:,} layouts chosen", "已选中 {count:,} 个布局").fill(count=count)
        if source is None:
            return Phrase(
                "Click a layout to see its files. Double-click to open it.", "单击布局查看所在文件，双击打开。"
            )
        record = self.catalogue.record(source.key)
        if not record.played:
            return Phrase("Not in any of your replays.", "你的复盘里没有出现过。")
        played = Phrase(
            "Played {played}: won {won}, drawn {drawn}, lost {lost}", "下过 {played} 局：{won} 胜 {drawn} 和 {lost} 负"
        )
        unfinished = record.played - record.won - record.drawn - record.lost
        rest = [Phrase("no result {count}", "{count} 局结果不明").fill(count=unfinished)] * bool(unfinished)
        return Phrase(", ", "，").join([played.fill(**record._asdict()), *rest])

    @property
    def shows_progress(self) -> bool:
        return self.scanner.is_running and time.monotonic() - self.scanner.started > _QUIET_SCAN

    @property
    def summary(self) -> Phrase:
        shown, total = len(self.rows), len(self.catalogue)
        if self.shows_progress:
            return Phrase("Reading… {count:,} files", "正在读取…已读 {count:,} 个文件").fill(
                count=self.scanner.files_seen
            )
        counted = Phrase("{total:,} layout" + "s" * (total != 1), "共 {total:,} 个布局")
        if shown != total:
            counted = Phrase("{shown:,} of {total:,} layouts", "找到 {shown:,} 个，共 {total:,} 个布局")
        mirrors = [Phrase("mirror images match too", "左右翻转后符合的也算")] * self.match_pins
        stopped = [Phrase("reading stopped", "已停止读取")] * self.stopped
        return DOT.join([counted.fill(shown=shown, total=total), *mirrors, *stopped])

    @property
    def empty_notice(self) -> Phrase:
        if self.rows:
            return NOTHING
        if len(self.catalogue):
            return Phrase(
                "No layout matches.\n\nTry other words or filters.", "没有符合条件的布局。\n\n请换个关键词或筛选条件。"
            )
        return (
            Phrase("Reading…", "正在读取…")
            if self.shows_progress or self.scanner.version != self._answer.version
            else _EMPTY
        )

    @property
    def problem_count(self) -> Phrase | None:
        count = len(self.scanner.problems)
        return Phrase("{count:,} unreadable…", "{count:,} 个无法读取…").fill(count=count) if count else None

    def problem_list(self) -> Phrase:
        problems = sorted(self.scanner.problems.copy().items(), key=lambda item: natural_key(item[0]))
        line = Phrase("{path}\n{cause}\n", "{path}\n{cause}\n")
        return NEWLINE.join(line.fill(path=path, cause=cause) for path, cause in problems)
