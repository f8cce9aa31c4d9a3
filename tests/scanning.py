"""Runs a scan to its end."""

import time

from jqlcore.library.scanner import Scanner


def scan(*folders, scanner=None):
    scanner = scanner or Scanner()
    scanner.start([str(folder) for folder in folders])
    while scanner.is_running:
        time.sleep(0.002)
    return scanner
