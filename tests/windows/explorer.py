"""Plays the other programs on a Windows desktop. The exe's tests run it as a script."""

import ctypes
import struct
import sys
from ctypes import wintypes

from PIL import ImageGrab

user32, kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
kernel32.GlobalAlloc.restype = kernel32.GlobalLock.restype = wintypes.HANDLE
WM_QUERYENDSESSION, WM_DROPFILES = 0x11, 0x233


def drop(window, paths):
    data = struct.pack("<IiiII", 20, 0, 0, 0, 1) + ("\0".join(map(str, paths)) + "\0\0").encode("utf-16-le")
    memory = wintypes.HANDLE(kernel32.GlobalAlloc(2, len(data)))
    ctypes.memmove(kernel32.GlobalLock(memory), data, len(data))
    kernel32.GlobalUnlock(memory)
    assert user32.PostMessageW(window, WM_DROPFILES, memory, 0)


if __name__ == "__main__":
    action, argument = sys.argv[1], sys.argv[-1]
    if action == "save-clipboard-image":
        ImageGrab.grabclipboard().save(argument)
    elif action == "list-clipboard-files":
        print(*ImageGrab.grabclipboard())
    elif action == "shut-down":
        user32.SendMessageW(user32.FindWindowW(None, argument), WM_QUERYENDSESSION, 0, 0)
