"""How often E. coli's true regulators are ranked high, for docs/gene-sets.md: `python -m benchmarks.regulators`."""

import warnings

import pandas as pd

from benchmarks.common import BENCHMARK, publish, table
from cybridge.analyses import module_study

KNOWN = BENCHMARK / "known"
FIRST = 5
RECOVERED = 0.5  # Jaccard index of a regulon and its best module or submodule
FEWEST = 5  # targets


def main() -> None:
    warnings.simplefilter("ignore")
    file = KNOWN / "ecoli_regulondb_edges.tsv.gz"
    study = module_study(BENCHMARK / "expression" / "ecoli_precise.tsv.gz", regulators=file)
    assert study.modules and study.regulators
    members = {str(one): set(genes) for one, genes in study.modules.members().items()}
    first = study.regulators.table.query(f"rank <= {FIRST}")
    edges = pd.read_csv(file, sep="\t").query("target in @study.genes.index")
    regulons = edges.groupby("regulator").agg(targets=("target", set), gene=("regulator_gene", "first"))
    found = []
    for regulator, (targets, gene) in regulons[regulons["targets"].map(len) >= FEWEST].iterrows():
        overlap = {one: len(targets & genes) / len(targets | genes) for one, genes in members.items()}
        if overlap[best := max(overlap, key=overlap.__getitem__)] >= RECOVERED:
            own = first[first["id"] == best].groupby("evidence")
            named = {kind: {*rows["gene"], *rows["regulator"]} for kind, rows in own}
            hits = gene in named.get("expression", ()), regulator in named.get("targets", ())
            found.append((gene in study.genes.index, gene in members[best], *hits))
    every = pd.DataFrame(found, columns=["measured", "member", "expression", "targets"])
    measured = every[every["measured"]]
    cases = {
        "Expression": (measured["expression"], study.regulators.candidates),
        "Expression, regulators outside the module": (
            measured.loc[~measured["member"], "expression"],
            study.regulators.candidates,
        ),
        "Known targets": (every["targets"], len(regulons)),
    }
    rows = [
        [name, len(hits), f"{hits.sum()} ({hits.mean():.0%})", f"{FIRST / among:.1%} ({FIRST} of {among})"]
        for name, (hits, among) in cases.items()
    ]
    publish("gene-sets.md", "ecoli", table(["Ranked by", "Regulons", "Regulator in the first five", "By chance"], rows))


if __name__ == "__main__":
    main()
