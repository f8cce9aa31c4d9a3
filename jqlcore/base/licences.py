"""The licences of what the exe contains."""

import json
import zlib

from jqlcore.base.assets import asset_path


def licences() -> list[tuple[str, str]]:
    """Titles and texts, as tools/gather_licences.py stored them."""
    with open(asset_path("licences.bin"), "rb") as file:
        return [(title, text) for title, text in json.loads(zlib.decompress(file.read()))]
