from hypothesis import given
from hypothesis import strategies as st

from jqlcore.app.line_breaks import broken_into_lines


def test_a_line_ends_with_its_clause_and_never_starts_with_a_stop():
    text = "已复制。到游戏里点“调入布局”，按 Ctrl+V，再按回车。"
    assert broken_into_lines(text, len, 21) == "已复制。到游戏里点“调入布局”，\n按 Ctrl+V，再按回车。"
    assert broken_into_lines("一二三四。五", len, 4) == "一二三\n四。五"


@given(st.text("军旗，。“”aB+ \n"), st.integers(1, 30))
def test_only_spaces_and_line_ends_change(text, width):
    assert "".join(broken_into_lines(text, len, width).split()) == "".join(text.split())
