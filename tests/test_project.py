import ast
import string

import jqlcore
from builders import ROOT

SOURCES = [*(ROOT / "jqlcore").rglob("*.py"), ROOT / "jqledit.pyw"]


def nodes(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def test_the_public_surface():
    released = {"Layout", "LayoutError", "Piece", "__version__", "random_layout", "read_layouts", "write_layout"}
    assert set(jqlcore.__all__) == released and all(hasattr(jqlcore, name) for name in released)


def test_the_core_never_imports_tkinter():
    imports = [ast.unparse(node) for node in nodes(SOURCES[:-1]) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports and not [line for line in imports if "tkinter" in line or "ImageTk" in line]


def test_both_languages_of_a_phrase_have_the_same_fields():
    calls = [node for node in nodes(SOURCES) if isinstance(node, ast.Call) and ast.unparse(node.func) == "Phrase"]
    phrases = [
        [part.value for part in call.args] for call in calls if all(isinstance(a, ast.Constant) for a in call.args)
    ]
    assert len(phrases) > 100
    for phrase in phrases:
        english, chinese = ({field for _, field, _, _ in string.Formatter().parse(text) if field} for text in phrase)
        assert english == chinese, phrase
