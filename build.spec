# Builds one windowed dist/jqledit.exe. Every file in it is unpacked at each start, so few files are what make it quick.
import re
import runpy

from PyInstaller.utils.win32 import versioninfo

VERSION = runpy.run_path(f"{SPECPATH}/jqlcore/base/version.py")["__version__"]
NUMBERS = (*map(int, VERSION.split(".")), 0)

UNUSED_MODULES = """
    ssl _ssl _hashlib socket _socket select selectors http email xml pyexpat sqlite3 asyncio multiprocessing
    bz2 _bz2 lzma _lzma statistics unicodedata _queue _uuid tarfile csv pickle
    unittest doctest pdb pydoc argparse tracemalloc subprocess setuptools packaging typing_extensions
    numpy sklearn defusedxml olefile jqlcore.system.linux jqlcore.system.freetype_text jqlcore.cli
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingmath PIL._imagingmorph
    PIL.ImageCms PIL.ImageQt PIL.ImageShow PIL.ImageMath
""".split()  # noqa: SIM905
UNUSED_FORMATS = r"PIL\.(?!Png|Jpeg(?!2K)|Mpo|Bmp|Gif|WebP|Tiff)\w+(ImagePlugin|Decoder)"  # EXIF needs Tiff
UNUSED_FILES = re.compile(
    r"""
    api-ms-win- | ucrtbase                        # Windows 10 has its own
    | tcl8/ | _tcl_data/(tzdata|msgs|http|opt|clock|history|safe|parray)
    | _tcl_data/encoding/(?!cp(874|9\d\d|125\d)\.)  # Tk loads the code page of the keyboard
    | _tk_data/(demos|images|msgs|license)
    | _tk_data/(bgerror|choosedir|clrpick|comdlg|console|dialog|fontchooser|iconlist|megawidget|mkpsenc|msgbox
               |obsolete|optMenu|palette|safetk|tearoff|tkfbox|unsupported|xmfbox)\.
    | assets/icon\.png
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_needed(entry):
    return not UNUSED_FILES.match(entry[0].replace("\\", "/"))


analysis = Analysis(["jqledit.pyw"], datas=[("assets", "assets")], excludes=UNUSED_MODULES, optimize=2)
modules = [entry for entry in analysis.pure if not re.fullmatch(UNUSED_FORMATS, entry[0])]

strings = {
    "FileDescription": "jqledit 四国军棋布局编辑器",
    "FileVersion": VERSION,
    "InternalName": "jqledit",
    "OriginalFilename": "jqledit.exe",
    "ProductName": "jqledit",
    "ProductVersion": VERSION,
}
SIMPLIFIED_CHINESE, UNICODE = 0x0804, 1200
table = versioninfo.StringTable("080404B0", [versioninfo.StringStruct(*item) for item in strings.items()])
version = versioninfo.VSVersionInfo(
    ffi=versioninfo.FixedFileInfo(filevers=NUMBERS, prodvers=NUMBERS),
    kids=[
        versioninfo.StringFileInfo([table]),
        versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [SIMPLIFIED_CHINESE, UNICODE])]),
    ],
)

EXE(
    PYZ(modules),
    [script for script in analysis.scripts if script[0] != "pyi_rth_inspect"],  # slow, and of no use here
    list(filter(is_needed, analysis.binaries)),
    list(filter(is_needed, analysis.datas)),
    name="jqledit",
    console=False,
    upx=False,  # it draws antivirus alarms
    icon="assets/icon.ico",
    version=version,
)
