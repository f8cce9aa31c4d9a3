"""Reads layouts from a file, bytes or pasted text, telling the formats apart by content.

Each reader but the game's own is imported when it is first needed, so that start-up does not wait for it.
"""

from jqlcore.base.bounded_read import SIZE_LIMIT, check_size, file_bytes
from jqlcore.base.errors import LayoutError, NoLayout, TooLarge
from jqlcore.base.file_names import is_text_name
from jqlcore.base.phrase import Phrase
from jqlcore.base.signatures import JGS_SIGNATURE, JQL_SIGNATURE
from jqlcore.formats import jgs, jql
from jqlcore.formats.file_types import PICTURE_OR_ZIP_LIMIT, PassedOver, is_picture, is_zip, why_unreadable
from jqlcore.formats.findings import Kind, Reading
from jqlcore.rules.game import Game
from jqlcore.rules.pieces import Piece

_NOT_IN_FOLDERS = Phrase("pictures and zip files are opened one by one", "图片和压缩包须单独打开")


def _has_cells(data: bytes) -> bool:
    # Size alone will not do: 25 pieces typed on one line in GBK are 50 bytes too.
    return len(data) == jql.FILE_SIZE and sum(byte <= max(Piece) for byte in data[jql.HEADER_SIZE :]) > 20


def _limit_for(head: bytes) -> int:
    if cause := why_unreadable(head):
        raise NoLayout(cause)
    return PICTURE_OR_ZIP_LIMIT if is_picture(head) or is_zip(head) else SIZE_LIMIT


def _limit_in_folder(head: bytes) -> int:
    if is_picture(head) or is_zip(head):
        raise PassedOver(_NOT_IN_FOLDERS)
    return _limit_for(head)


def read_bytes(data: bytes) -> Reading:
    if not data:
        raise NoLayout(Phrase("the file is empty", "文件是空的"))
    check_size(len(data), _limit_for(data))
    if data.startswith(JGS_SIGNATURE):
        return jgs.read_replay(data)
    if is_picture(data):
        from jqlcore.formats.picture.reader import read_picture

        return read_picture(data)
    if is_zip(data):
        from jqlcore.formats.zip_files import read_zip

        return read_zip(data, read_in_folder)
    if data.startswith(JQL_SIGNATURE) or JQL_SIGNATURE.startswith(data) or _has_cells(data):
        return Reading(Kind.JQL, [jql.read_jql(data)])
    from jqlcore.formats.text.files_and_pastes import read_text_file

    return read_text_file(data)


def read_pasted(text: str) -> Reading:
    from jqlcore.formats.text.files_and_pastes import read_pasted_text

    if len(text) > SIZE_LIMIT or len(in_utf8 := text.encode("utf-8", "replace")) > SIZE_LIMIT:
        raise TooLarge(Phrase("the text is too large: the limit is 5 MB", "文字太多：上限是 5 MB"))
    return read_pasted_text(text, in_utf8)


def _among_others(name: str, error: LayoutError) -> LayoutError:
    return PassedOver(error.cause) if is_text_name(name) and isinstance(error, NoLayout | TooLarge) else error


def read_in_folder(name: str, data: bytes) -> Reading:
    """Reads one file of many, in a folder or a zip file."""
    try:
        _limit_in_folder(data)
        return read_bytes(data)
    except LayoutError as error:
        raise _among_others(name, error) from None


def load(path: str, *, in_folder: bool = False) -> tuple[Reading, bytes]:
    """What a file holds, and the bytes that it was read from.

    With `in_folder`, PassedOver is raised for a picture or a zip file of any name, and for a .txt that is too large or
    holds no layout.
    """
    try:
        data = file_bytes(path, _limit_in_folder if in_folder else _limit_for)
        return read_in_folder(path, data) if in_folder else read_bytes(data), data
    except LayoutError as error:
        if in_folder and (passed_over := _among_others(path, error)) is not error:
            raise passed_over.in_file(path) from None
        error.in_file(path)
        raise


def load_game(path: str, *, in_folder: bool = False) -> Game:
    """Of a file that was a replay when it was last read."""
    if game := load(path, in_folder=in_folder)[0].found[0].game:
        return game
    raise LayoutError(Phrase("it is no longer a replay", "已经不是复盘文件了"), path)
