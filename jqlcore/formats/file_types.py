"""Tells pictures, zip files and the files that cannot be read at all by their first bytes."""

from jqlcore.base.bounded_read import HEAD_SIZE, MEGABYTE
from jqlcore.base.errors import NoLayout
from jqlcore.base.phrase import Phrase

PICTURE_OR_ZIP_LIMIT = 64 * MEGABYTE

_BMP_HEADER_SIZES = {size.to_bytes(4, "little") for size in (12, 16, 40, 52, 56, 64, 108, 124)}
_UNPACK_FIRST = Phrase(
    "it is a {kind} archive. Unpack it first: only zip files open as they are",
    "这是 {kind} 压缩包，请先解压（只有 zip 压缩包可以直接打开）",
)
_UNREADABLE = (
    (b"Rar!\x1a\x07", _UNPACK_FIRST.fill(kind="RAR")),
    (b"7z\xbc\xaf\x27\x1c", _UNPACK_FIRST.fill(kind="7z")),
    (
        b"L\0\0\0\x01\x14\x02\0",
        Phrase(
            "it is a Windows shortcut. Open the file or folder that it points to",
            "这是快捷方式，请打开它指向的文件或文件夹",
        ),
    ),
)


class PassedOver(NoLayout):
    """A file met in a folder that need not hold a layout. It deserves no word."""


def is_picture(head: bytes) -> bool:
    """Text may begin with BM, GIF89a or RIFF too, so those need more than their letters."""
    return (
        head.startswith((b"\x89PNG", b"\xff\xd8\xff"))
        or (head.startswith(b"BM") and head[14:18] in _BMP_HEADER_SIZES)
        or (head.startswith((b"GIF87a", b"GIF89a")) and min(head[:HEAD_SIZE]) < ord("\t"))
        or (head.startswith(b"RIFF") and head[8:15] == b"WEBPVP8")
    )


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\3\4", b"PK\5\6", b"PK\7\x08", b"PK00PK\3\4"))


def why_unreadable(head: bytes) -> Phrase | None:
    """What to do with a file of a known type that no reader takes."""
    return next((cause for signature, cause in _UNREADABLE if head.startswith(signature)), None)
