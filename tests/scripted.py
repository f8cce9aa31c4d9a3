"""A player with no screen: scripted answers, a clipboard in memory, and the board's commands."""

import time

from jqlcore.app.commands import command_for
from jqlcore.app.prompts import OK
from jqlcore.app.workspace import Workspace
from jqlcore.base.errors import LayoutError
from jqlcore.editing.board_commands import BoardCommands
from jqlcore.editing.session import Session
from jqlcore.system import desktop


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)


class ScriptedPrompts:
    """Each dialog takes the next answer: a button's English label, a value, or a function of the dialog's arguments."""

    window_handle = 0

    def __init__(self):
        self.answers, self.asked = [], []

    def will_answer(self, *answers):
        self.answers += answers

    def next_answer(self, kind, *arguments):
        self.asked.append(getattr(arguments[0], "en", kind))
        assert self.answers, f"unexpected dialog: {self.asked[-1]}"
        answer = self.answers.pop(0)
        return answer(*arguments) if callable(answer) else answer

    def ask(self, question, answers, preview=None):
        label = self.next_answer("ask", question, answers, preview)
        return label and {answer.en: answer for answer in answers}[label]

    def __getattr__(self, kind):
        if kind.startswith(("choose_f", "ask_text")):
            return lambda *arguments: str(self.next_answer(kind, *arguments) or "")
        return lambda *arguments: self.next_answer(kind, *arguments)

    def clipboard(self, _media_type):
        return ""

    def wait_for(self, _doing, work):
        return work()


class Clipboard:
    def __init__(self, monkeypatch):
        self.hold()
        monkeypatch.setattr(desktop, "copy_text", lambda _window, text: self.hold(text=text))
        monkeypatch.setattr(desktop, "copy_files", lambda _window, files: self.hold(files=files))
        monkeypatch.setattr(desktop, "copy_image", lambda _window, image: self.hold(image=image))
        monkeypatch.setattr(desktop, "pasted_files_and_text", lambda *_: (self.files, self.text))
        monkeypatch.setattr(desktop, "pasted_picture", lambda _limit: self.picture)

    def hold(self, text="", files=(), image=None, picture=b""):
        self.text, self.files, self.image, self.picture = text, list(map(str, files)), image, picture


class Desk:
    """The board without its window. It is its own links, and records what it is asked to show."""

    def __init__(self, home, prompts=None):
        self.workspace = Workspace(str(home))
        self.workspace.settings.language = "en"
        self.session, self.prompts = Session(self.workspace), prompts or ScriptedPrompts()
        self.editor, self.board, self.shown_elsewhere, self.has_quit = self.session.editor, self, [], False
        self.commands = BoardCommands(self.session, self.prompts, self, 1)

    def __getattr__(self, name):
        if not name.startswith(("show_", "ask_library")):
            raise AttributeError(name)
        return lambda *arguments: self.shown_elsewhere.append((name, *arguments))

    @property
    def shown(self):
        return self.session.work.named

    @property
    def pins(self):
        return self.editor.pins

    def take(self, named):
        self.commands.opening.open(named)

    def flip(self):
        self.editor.flip()

    def follow_file(self, old, new):
        self.session.follow_file(old, new)

    def quit(self):
        if self.commands.saving.may_leave():
            self.has_quit = True

    def run(self, action):
        self.session.say(None)
        try:
            action()
        except LayoutError as error:
            self.prompts.ask(error.phrase, (OK,))
        self.session.recovery.keep([] if self.has_quit else self.session.unsaved())

    def press(self, *keys, table=None):
        for key in keys:
            command = command_for(key, table() if table else self.commands.menu(None))
            if command.enabled:
                self.run(command.action)

    def open(self, path):
        self.run(lambda: self.commands.opening.open_path(str(path)))

    def swap(self, one, other):
        self.run(lambda: self.editor.swap(one, other))

    def kill(self):
        self.session.recovery.release()

    @property
    def layout(self):
        return self.editor.layout

    @property
    def title(self):
        return self.session.title.en.removesuffix(" - jqledit")

    @property
    def status(self):
        return self.session.status.phrase.en
