"""Pillow imports fractions, which imports decimal only to recognise its numbers. The exe never makes one."""


class Decimal:
    pass
