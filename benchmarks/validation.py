"""Write the tables of docs/validation.md: `python -m benchmarks.validation [SECTION...]`."""

import sys
import warnings

import pandas as pd

import cybridge as cb
from benchmarks.calibration import alarms, conditions, planted
from benchmarks.common import EXPRESSION, HUMAN, REFERENCE, SHARED, YEAST, figure, publish, table
from cybridge.network import score_edges, topology
from cybridge.reading import read_edge_list

PAGE = "validation.md"
METHODS = ("engnet", "ensemble", "spearman", "kendall", "nmi")
SPELLMAN = EXPRESSION / "spellman_engnet_5521.csv.gz"
FIGURES = ("genes", "edges", "clustering_coefficient", "path_length", "diameter", "density", "gamma")
# Tables 2 and 6 of Gómez-Vela et al. 2019, in the order of FIGURES.
PUBLISHED = {
    (0.7, "engnet"): (3123, 7129, 0.114, 7.201, 29, 0.001, 1.413),
    (0.7, "ensemble"): (3123, 33715, 0.272, 4.358, 20, 0.007, 1.286),
    (0.7, "spearman"): (5371, 455776, 0.416, 2.978, 10, 0.032, 0.915),
    (0.7, "kendall"): (2581, 14771, 0.262, 5.406, 22, 0.004, 1.529),
    (0.7, "nmi"): (2684, 26633, 0.282, 6.947, 28, 0.007, 0.958),
    (0.8, "engnet"): (1057, 1296, 0.283, 4.567, 18, 0.004, 1.203),
    (0.8, "ensemble"): (620, 781, 0.163, 6.984, 23, 0.004, 1.825),
    (0.8, "spearman"): (4180, 88508, 0.342, 4.083, 13, 0.01, 1.202),
    (0.8, "kendall"): (544, 599, 0.162, 5.56, 19, 0.004, 2.223),
    (0.8, "nmi"): (1070, 4518, 0.524, 2.011, 10, 0.008, 0.823),
    (0.9, "engnet"): (258, 176, 0.409, 2.401, 6, 0.007, 0.934),
    (0.9, "ensemble"): (258, 245, 0.167, 2.57, 7, 0.007, 1.981),
    (0.9, "spearman"): (1375, 3471, 0.239, 6.726, 24, 0.004, 1.782),
    (0.9, "kendall"): (8, 4, None, 1, 1, 0.143, None),
    (0.9, "nmi"): (1032, 4398, 0.549, 1.007, 2, 0.008, 0.66),
}


def paper() -> None:
    values, rows = cb.read_expression(SPELLMAN), []
    for (threshold, method), theirs in PUBLISHED.items():
        ours = topology(cb.engnet(values, preset="paper", threshold=threshold, method=method))
        cells = [f"{figure(ours[name])} ({figure(value)})" for name, value in zip(FIGURES, theirs, strict=True)]
        rows.append([threshold, method, *cells])
    header = ["Threshold", "Method", "Genes", "Edges", "Clustering", "Path length", "Diameter", "Density", "Gamma"]
    publish(PAGE, "paper", table(header, rows))


def precision() -> None:
    yeast = {
        "YeastNet": "yeast_yeastnet_v2.tsv.gz",
        "GeneMANIA": "yeast_genemania_coexpression.tsv.gz",
        "STRING binding": "yeast_string11_binding.tsv.gz",
    }
    human = {"HumanNet": "human_humannet_v1_top10pct.tsv.gz", "BioGRID": "human_biogrid_3.4.126.tsv.gz"}
    spellman = cb.read_expression(SPELLMAN)
    cycle = pd.read_csv(REFERENCE / "yeast_20_cell_cycle_genes.tsv", sep="\t").iloc[:, 0]
    for name, values, go, references in (
        ("spellman", spellman, YEAST, yeast),
        ("cycle", spellman.loc[cycle], YEAST, yeast),
        ("leukaemia", cb.read_expression(EXPRESSION / "all_leukemia.tsv.gz"), HUMAN, human),
    ):
        canonical, edges = (
            cb.load_go(**go).canonical,
            [read_edge_list(REFERENCE / file) for file in references.values()],
        )
        rows = []
        for preset in ("paper", "default"):
            for method in METHODS:
                network = cb.engnet(cb.prepare(values, preset=preset), preset=preset, method=method)
                scores = [score_edges(network, reference, canonical) for reference in edges]
                cells = [f"{figure(one['precision'])} / {figure(one['recall'])}" for one in scores]
                rows.append([preset, method, len(network.edges), *cells])
        rows.append(["", "chance", "", *(one["chance"] for one in scores)])
        publish(PAGE, name, table(["Preset", "Method", "Edges", *references], rows))


def sgcp() -> None:
    answers = SHARED / "answers" / "sgcp_cheng"
    go = cb.load_go(ontology=answers / "ontology.obo.gz", annotations=answers / "annotations.tsv.gz")
    ours = cb.sgc(cb.read_expression(EXPRESSION / "cheng.tsv.gz"), go, preset="paper")
    theirs = pd.read_csv(answers / "genes.tsv.gz", sep="\t", index_col=0).rename(index=str).loc[ours.labels.index]
    eigenvalues = pd.read_csv(answers / "eigenvalues.tsv", sep="\t").iloc[:, -1].to_numpy()
    shared = min(len(eigenvalues), len(ours.eigenvalues))

    def agreement(mine: pd.Series, other: pd.Series) -> str:
        return f"{pd.crosstab(mine, other).max(axis=1).sum() / len(mine):.1%}"

    rows = [
        [
            f"Largest difference in {shared} eigenvalues",
            float(abs(ours.eigenvalues[:shared] - eigenvalues[:shared]).max()),
        ],
        ["Clusters: cybridge, SGCP", f"{ours.clusters.nunique()}, {theirs.cluster.nunique()}"],
        ["Genes in the same cluster", agreement(ours.clusters, theirs.cluster)],
        [
            "Genes that are remarkable in both or neither",
            f"{(ours.remarkable == theirs.semi_label.notna()).mean():.1%}",
        ],
        ["Genes in the same final module", agreement(ours.labels, theirs.module)],
    ]
    publish(PAGE, "sgcp", table(["Check", "Result"], rows))


if __name__ == "__main__":
    warnings.simplefilter("ignore", cb.CybridgeWarning)
    sections = {section.__name__: section for section in (paper, precision, sgcp, alarms, planted, conditions)}
    for chosen in sys.argv[1:] or sections:
        sections[chosen]()
