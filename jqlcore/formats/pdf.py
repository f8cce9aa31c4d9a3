"""Writes a PDF of lines, shapes and one-bit pictures, in black and white."""

import zlib

from PIL import Image

A4 = 595.28, 841.89  # in points
BLACK, WHITE = 0, 1
_ARC = 0.5523  # how far along its tangent a quarter circle's control point lies, in radii
_DIGIT_WIDTH, _SLASH_OR_SPACE_WIDTH = 0.556, 0.278  # of Helvetica, in ems


class Drawing:
    """Operators, with y running down from the top as in a picture."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.uses: set[int] = set()  # the numbers of the objects that it places

    def _add(self, *parts: float | str) -> None:
        self.operators.append(" ".join(part if isinstance(part, str) else f"{round(part, 3):g}" for part in parts))

    def line(
        self, start: tuple[float, float], end: tuple[float, float], width: float, ink: int = BLACK, dash: float = 0
    ) -> None:
        self._add(width, "w", ink, "G", f"[{dash or ''}] 0 d", *start, "m", *end, "l S")

    def rounded_box(self, corners: tuple[float, float, float, float], radius: float, edge: float, fill: int) -> None:
        """With a black edge. Half the side of a square as its radius makes a circle."""
        left, top, right, bottom = corners
        near = radius * (1 - _ARC)
        self._add(edge, "w 0 G [] 0 d", fill, "g", left + radius, top, "m", right - radius, top, "l")
        self._add(right - near, top, right, top + near, right, top + radius, "c", right, bottom - radius, "l")
        self._add(right, bottom - near, right - near, bottom, right - radius, bottom, "c", left + radius, bottom, "l")
        self._add(left + near, bottom, left, bottom - near, left, bottom - radius, "c", left, top + radius, "l")
        self._add(left, top + near, left + near, top, left + radius, top, "c b")

    def stamp(self, stencil: int, x: float, y: float, width: float, height: float, ink: int = BLACK) -> None:
        """Centred on x, y."""
        self.uses.add(stencil)
        self._add("q", ink, "g", width, 0, 0, -height, x - width / 2, y + height / 2, f"cm /X{stencil} Do Q")

    def place(self, part: int, x: float, y: float) -> None:
        self.uses.add(part)
        self._add("q 1 0 0 1", x, y, f"cm /X{part} Do Q")

    def begin_frame(self, left: float, top: float, scale: float) -> None:
        self._add("q", scale, 0, 0, scale, left, top, "cm")

    def end_frame(self) -> None:
        self._add("Q")

    def page_number(self, number: int, count: int, x: float, baseline: float, size: float) -> None:
        digits = len(f"{number}{count}")
        left = x - size * (digits * _DIGIT_WIDTH + 3 * _SLASH_OR_SPACE_WIDTH) / 2
        self._add("0 g BT /F", size, "Tf 1 0 0 -1", left, baseline, f"Tm ({number} / {count}) Tj ET")


class Pdf:
    _CATALOGUE, _PAGE_TREE, _FONT = 1, 2, 3

    def __init__(self) -> None:
        self._objects = [
            f"<</Type/Catalog/Pages {self._PAGE_TREE} 0 R>>".encode(),
            b"",  # the page tree, which is known last
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        ]
        self._pages: list[int] = []

    def _add(self, body: bytes) -> int:
        self._objects.append(body)
        return len(self._objects)

    def _add_stream(self, entries: str, data: bytes) -> int:
        packed = zlib.compress(data)
        head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n"
        return self._add(head.encode() + packed + b"\nendstream")

    def _resources(self, drawing: Drawing) -> str:
        objects = "".join(f"/X{number} {number} 0 R" for number in sorted(drawing.uses))
        return f"/Resources<</Font<</F {self._FONT} 0 R>>/XObject<<{objects}>>>>"

    def add_stencil(self, mask: Image.Image) -> int:
        """For Drawing.stamp. It is stored once, however often it is stamped."""
        bits = mask.convert("1", dither=Image.Dither.NONE).tobytes()
        shape = f"/Width {mask.width}/Height {mask.height}/BitsPerComponent 1"
        return self._add_stream(f"/Type/XObject/Subtype/Image/ImageMask true/Decode[1 0]{shape}", bits)

    def add_part(self, drawing: Drawing, reach: int) -> int:
        """For Drawing.place. Whatever lies farther than `reach` from its origin is cut off."""
        entries = f"/Type/XObject/Subtype/Form/BBox[{-reach} {-reach} {reach} {reach}]{self._resources(drawing)}"
        return self._add_stream(entries, "\n".join(drawing.operators).encode())

    def add_page(self, drawing: Drawing) -> None:
        width, height = A4
        content = self._add_stream("", "\n".join([f"1 0 0 -1 0 {height} cm", *drawing.operators]).encode())
        entries = f"/Parent {self._PAGE_TREE} 0 R/MediaBox[0 0 {width} {height}]/Contents {content} 0 R"
        self._pages.append(self._add(f"<</Type/Page{entries}{self._resources(drawing)}>>".encode()))

    def finish(self) -> bytes:
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self._objects[self._PAGE_TREE - 1] = f"<</Type/Pages/Count {len(self._pages)}/Kids[{kids}]>>".encode()
        data, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), ["0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            table.append(f"{len(data):010} 00000 n \n")
            data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        trailer = f"trailer\n<</Size {len(table)}/Root {self._CATALOGUE} 0 R>>\nstartxref\n{len(data)}\n%%EOF\n"
        return bytes(data) + f"xref\n0 {len(table)}\n{''.join(table)}{trailer}".encode()
