"""Joins the fifty scripts that Tcl and Tk would unpack, look for and read at each start into two."""

import re
from pathlib import Path

_WIDGETS = "button entry listbox menu panedwindow scale scrlbar spinbox text"
_COMMENT_OR_BLANK = re.compile(r"^[ \t]*(#([ \t#].*)?(?<!\\))?\n", re.MULTILINE)
# In place of Tk's search for its own script, and of Tcl's for packages, which also looks beside the exe.
_NO_SEARCHING = """
package unknown {}
set auto_path {}
proc tkInit {} {
    set ::tk_library $::tcl_library
    uplevel #0 [list source -encoding utf-8 [file join $::tcl_library tk.tcl]]
}
"""


def _replace(pattern, replacement, script):
    changed, count = re.subn(pattern, replacement, script, flags=re.MULTILINE)
    if not count:
        raise SystemExit(f"This release of Tk has no {pattern!r}: bring {__file__} up to date.")
    return changed


def joined_scripts(sources, folder):
    """`sources` maps PyInstaller's names for the files to their paths. Returns the paths of init.tcl and tk.tcl."""

    def read(name):
        script = Path(sources[name]).read_text(encoding="utf-8").partition("\nreturn\n")[0]  # it would end them all
        return _COMMENT_OR_BLANK.sub("", script + "\n")

    ttk = _replace(
        r"^source -encoding utf-8 \[file join \$::ttk::library (\w+\.tcl)\].*",
        lambda line: read(f"_tk_data/ttk/{line[1]}"),
        read("_tk_data/ttk/ttk.tcl"),
    )
    themes = read("_tk_data/ttk/defaults.tcl") + read("_tk_data/ttk/clamTheme.tcl")
    ttk = _replace(r"^ttk::LoadThemes;", lambda _: themes, ttk)
    ttk = _replace(r"^ttk::setTheme \[ttk::DefaultTheme\]", "ttk::setTheme default", ttk)
    tk = _replace(r"^\s*(SourceLibFile \w+|uplevel .*/ttk\.tcl\])$", "", read("_tk_data/tk.tcl"))
    tk += "".join(read(f"_tk_data/{name}.tcl") for name in [*_WIDGETS.split(), "focus"])
    tk += read("_tcl_data/word.tcl") + ttk
    scripts = {folder / "init.tcl": read("_tcl_data/init.tcl") + _NO_SEARCHING, folder / "tk.tcl": tk}
    for path, script in scripts.items():
        path.write_text(script, encoding="utf-8", newline="\n")
    return list(scripts)
