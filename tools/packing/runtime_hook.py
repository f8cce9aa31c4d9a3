"""Runs in the exe before the program. It makes imports quicker, and unpacks Pillow's libraries when they are wanted."""


def _install():
    import marshal
    import os
    import sys
    import zlib
    from _frozen_importlib_external import spec_from_file_location

    import pyimod02_importers

    # PyInstaller opens the exe again for every import, and exits if the player has moved the exe in the meantime.
    archive = pyimod02_importers.pyz_archive
    with open(archive._filename, "rb") as exe:
        exe.seek(archive._start_offset)
        packed = memoryview(exe.read(max(start + length for _, start, length in archive.toc.values())))

    def extract(name):
        _, start, length = archive.toc[name]
        return marshal.loads(zlib.decompress(packed[start : start + length]))

    archive.extract = extract

    class LateLibraries:
        """See libraries_as_modules in modules.py. The bootloader clears their files away with its own."""

        @staticmethod
        def find_spec(name, _path=None, _target=None):
            if f"late:{name}" not in archive.toc:
                return None
            contents = {}
            exec(extract(f"late:{name}"), contents)
            path = os.path.join(sys._MEIPASS, f"{name}.pyd")
            with open(path, "wb") as file:
                file.write(contents["DATA"])
            return spec_from_file_location(name, path)

    sys.meta_path.insert(0, LateLibraries)
    os.environ["TCL_LIBRARY"] = os.path.join(sys._MEIPASS, "_tcl_data")


_install()
del _install
