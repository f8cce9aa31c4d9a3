"""Pillow logs to a logger that nobody listens to, and the real module takes longer to import than Pillow's plugins."""


class _Silence:
    def debug(self, *_arguments, **_options):
        pass

    info = warning = error = debug


def getLogger(_name=None):
    return _Silence()
