"""Tcl and Python each bring a zlib. This points Tcl's DLL at Python's."""

import pefile


def tcl_with_pythons_zlib(tcl_dll, zlib_dll, folder):
    tcl, zlib = pefile.PE(tcl_dll), pefile.PE(zlib_dll)
    (entry,) = (entry for entry in tcl.DIRECTORY_ENTRY_IMPORT if entry.dll == b"zlib1.dll")
    exported = {symbol.name for symbol in zlib.DIRECTORY_ENTRY_EXPORT.symbols if symbol.name}
    if missing := [function.name for function in entry.imports if function.name not in exported]:
        raise SystemExit(f"Python's zlib lacks what Tcl's has: {missing}")
    tcl.set_bytes_at_rva(entry.struct.Name, b"zlib.dll\0")
    tcl.OPTIONAL_HEADER.CheckSum = tcl.generate_checksum()
    tcl.write(str(folder / "tcl86t.dll"))
    return folder / "tcl86t.dll"
