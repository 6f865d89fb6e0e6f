"""Reads the messages that a saved page holds."""

import base64
import gzip
import json
import re
from pathlib import Path
from typing import Any


def data_of(page: Path) -> list[Any]:
    (packed,) = re.findall(r'<script id="data".*?>(.*?)</script>', page.read_text())
    return [json.loads(line) for line in gzip.decompress(base64.b64decode(packed)).splitlines()]
