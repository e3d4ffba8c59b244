"""Where the data are, and how tables get into the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
EXPRESSION = SHARED / "data" / "expression"
REFERENCE = SHARED / "data" / "reference"
GO = SHARED / "data" / "go"
BIOGRID = REFERENCE / "human_biogrid_3.4.126.tsv.gz"
HUMAN = {"ontology": GO / "go-basic.obo.gz", "annotations": GO / "human.gaf.gz", "gene_info": GO / "human.gene_info.gz"}
YEAST = {"ontology": GO / "go-basic.obo.gz", "annotations": GO / "yeast.gaf.gz"}
BENCHMARK = SHARED / "benchmark"
MOUSE = {"ontology": GO / "go-basic.obo.gz", "annotations": BENCHMARK / "go" / "mouse.gaf.gz"}
REACTOME = BENCHMARK / "known" / "human_reactome.gmt.gz"
SPELLMAN = EXPRESSION / "spellman_engnet_5521.csv.gz"
LEUKAEMIA = EXPRESSION / "all_leukemia.tsv.gz"
PICKRELL = EXPRESSION / "pickrell_counts.tsv.gz"
MOUSE_LIVERS = [BENCHMARK / "expression" / f"mouse_liver_{sex}.tsv.gz" for sex in ("female", "male")]
PERFORMANCE = "performance.md"


def flags(values: dict[str, object]) -> list[str]:
    lists = {f"--{name.replace('_', '-')}": one if isinstance(one, list) else [one] for name, one in values.items()}
    return [str(word) for flag, words in lists.items() for word in (flag, *words)]


def figure(value: object) -> str:
    """A number to about three digits, and anything else as it is."""
    if value is None or value != value:
        return "-"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.3g}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([figure(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def publish(page: str, name: str, text: str) -> None:
    """Put `text` between the marks `<!-- name -->` and `<!-- end -->` of a page in docs/."""
    print(text, end="\n\n", flush=True)
    path = ROOT / "docs" / page
    pattern = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    changed, count = re.subn(pattern, lambda _: f"{text}\n", path.read_text("utf-8"), count=1, flags=re.DOTALL)
    if count != 1:
        raise SystemExit(f"{path} has no place for the table {name}.")
    path.write_text(changed, "utf-8")
