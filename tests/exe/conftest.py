import pytest
from wine_exe import Exe


@pytest.fixture
def exe(tmp_path):
    exe = Exe(tmp_path / "四国 军棋")
    yield exe
    exe.kill()
    assert not (exe.folder / "jqledit.log").exists(), (exe.folder / "jqledit.log").read_text()
