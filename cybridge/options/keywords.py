"""The options as editors and type checkers see them. `scripts/make_keywords.py` writes this file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypedDict


# fmt: off
class ComputeKeywords(TypedDict, total=False):
    threads: int | None
    memory: str | None
    scheduler: str | None
class ReadKeywords(TypedDict, total=False):
    transpose: bool | None
    sheet: str | None
    layer: str | None
    header_line: int | None
    id_column: str | None
    skip_columns: Sequence[str]
    keep_columns: Sequence[str]
    decimal: Literal["point", "comma"] | None
    missing: Sequence[str]
class PresetKeywords(TypedDict, total=False):
    preset: Literal["default", "paper"]
    seed: int
class SubjectKeywords(TypedDict, total=False):
    subject: str | None
    independent: bool
class PrepareKeywords(SubjectKeywords, PresetKeywords, total=False):
    data_kind: Literal["counts", "linear", "protein", "log", "ratio"] | None
    single_cells: bool | None
    collapse: bool | None
    drop_missing: bool | None
    filter_low: bool | None
    normalize: bool | None
    log: bool | None
    drop_constant: bool | None
    fill: bool | None
    adjust: Sequence[str]
    flag_outliers: bool | None
    top: int | None
class TitleKeywords(TypedDict, total=False):
    title: str | None
class MatrixKeywords(TitleKeywords, PrepareKeywords, ReadKeywords, ComputeKeywords, total=False): ...
class DampingKeywords(PresetKeywords, total=False):
    damping: float | None
class NetworkKeywords(DampingKeywords, ComputeKeywords, total=False):
    threshold: float | None
    spearman: float | None
    kendall: float | None
    nmi: float | None
    beta: float | None
    shortlist: float | None
    local_scaling: float | None
    hub_degree: int | None
    keep_ensemble: bool
    bins: Literal["frequency", "floor"] | None
    method: Literal["engnet", "ensemble", "spearman", "kendall", "nmi"]
class NetworkStudyKeywords(NetworkKeywords, MatrixKeywords, total=False): ...
class ModuleKeywords(DampingKeywords, ComputeKeywords, total=False):
    k: int | None
    overlap: Literal["tom", "dom", "none"]
    self_training: bool
    resolution: float | None
    min_module_size: int | None
    calibrate: bool
    gap: Literal["additive", "relative", "second-order"] | None
    classifier: Literal["knn", "logistic"] | None
class TermKeywords(TypedDict, total=False):
    term_test: Literal["over", "under", "two-sided"]
    correction: Literal["bh", "holm"]
    term_cutoff: float
    ontologies: Sequence[str]
    set_background: Literal["collection", "all"]
    min_level: int
    max_level: int | None
    min_term_genes: int
    min_term_percent: float
    broad_term_percent: float
    fusion: bool
    max_terms: int
    kappa: float
    merge_percent: float
    leading_term: Literal["p", "genes", "term-percent", "list-percent"]
    specific_percent: float
class DesignKeywords(SubjectKeywords, total=False):
    traits: Sequence[str]
    time: str | None
    survival: Sequence[str]
class ModuleStudyKeywords(DesignKeywords, TermKeywords, ModuleKeywords, MatrixKeywords, total=False): ...
class RunKeywords(ModuleStudyKeywords, NetworkStudyKeywords, total=False): ...
class ContrastKeywords(TypedDict, total=False):
    by: str | None
    conditions: Sequence[str]
    permutations: int | None
    fdr: float
    min_change: float
    min_fold: float
    balance: bool | None
class CompareKeywords(ContrastKeywords, RunKeywords, total=False): ...
class EditKeywords(TypedDict, total=False):
    rename: Sequence[str]
    merge: Sequence[str]
    split: Sequence[str]
class ReviseKeywords(
    EditKeywords, TitleKeywords, DesignKeywords, TermKeywords, ModuleKeywords, NetworkKeywords, total=False
): ...
class PreservationKeywords(TypedDict, total=False):
    permutations: int
class ProjectKeywords(PreservationKeywords, DesignKeywords, MatrixKeywords, total=False): ...
class GoFileKeywords(TypedDict, total=False):
    relations: Sequence[str]
    exclude_evidence: Sequence[str]
    refresh_go: bool
    reactome: bool
class ViewKeywords(TypedDict, total=False):
    view: Literal["network", "terms", "terms-with-genes", "modules"] | None
    module: int | str | None
    gene: Path | Iterable[str | Path] | None
    style: Literal["modules", "hubs", "evidence", "regulation", "conditions", "groups", "pies", "overview"] | None
class AddressKeywords(TypedDict, total=False):
    cytoscape_url: str | None
class ConnectionKeywords(AddressKeywords, total=False):
    jupyter_bridge: bool
class SendKeywords(ConnectionKeywords, total=False):
    replace: bool
class PushKeywords(SendKeywords, ViewKeywords, total=False): ...
class AttachKeywords(ConnectionKeywords, ViewKeywords, total=False): ...
class PlotKeywords(TypedDict, total=False):
    module: int | str | None
    by: Sequence[str]
    gene: Path | Iterable[str | Path] | None
    style: str | None
