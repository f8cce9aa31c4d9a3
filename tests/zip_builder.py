"""Zip files as Explorer and other programs write them."""

import io
import zipfile


class _Entry(zipfile.ZipInfo):
    """With its name as given bytes, and no flag that says UTF-8."""

    def _encodeFilenameFlags(self):
        return self.raw_name, self.flag_bits


def zip_bytes(files, encoding=None, method=zipfile.ZIP_DEFLATED, extra=b""):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = (_Entry if encoding else zipfile.ZipInfo)(name, (2021, 12, 4, 14, 2, 0))
            if encoding:
                entry.raw_name = name.encode(encoding)
            entry.extra = extra
            archive.writestr(entry, data, method)
    return buffer.getvalue()
