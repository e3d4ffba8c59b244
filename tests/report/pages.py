"""What the report's tests share."""

import base64
import json
import re
import zlib
from html import unescape
from itertools import accumulate

ODD_NAMES = [
    "<img src=x onerror=alert(1)>",
    "</script><script>alert(2)</script><!--",
    "{{ 7 * 7 }} \"'&amp; 基因",
    "=SUM(1/0)%#",
]


def outline(html):
    return json.loads(re.search(r'<script type="application/json" id="study">(.*?)</script>', html, re.S)[1])


def packs(html):
    found = re.findall(r'id="pack-([\w-]+)">([^<]*)', html)
    return {name: json.loads(zlib.decompress(base64.b64decode(text))) for name, text in found}


def table(html, name):
    """A table of the page, as its values by column heading. Genes are given by id."""
    findings = packs(html)["findings"]
    return {
        column["label"]: _values(column, findings["genes"]["ids"]) for column in findings["tables"][name]["columns"]
    }


def _values(column, ids):
    packed = column["packed"]
    numbers = packed["numbers"]
    if "levels" in packed:
        return [[*packed["levels"], None][code] for code in numbers]
    if column["kind"] in ("gene", "id"):
        return [ids[gene] if gene >= 0 else None for gene in numbers]
    if lengths := packed.get("lengths"):
        ends = accumulate(lengths)
        return [tuple(ids[gene] for gene in numbers[end - size : end]) for end, size in zip(ends, lengths, strict=True)]
    units = [10.0**power for power in packed["exponents"]] if "exponents" in packed else None
    return [
        None if number == packed["missing"] else number * units[row] if units else number / packed["scale"]
        for row, number in enumerate(numbers)
    ]


def prose(html):
    """The text that a reader sees without scripts, and without opening the list of settings."""
    return unescape(
        re.sub(r"<[^>]*>", "", re.sub(r'<(script|style|dl(?= class="settings")).*?</\1>', "", html, flags=re.S))
    )


def sections(html):
    return re.findall(r'<section id="(\w+)"', html)
