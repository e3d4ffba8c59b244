"""The tables of programs that write several measures of each sample, flags, or a layout of their own."""

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import InputError
from cybridge.expression import read_matrix
from cybridge.preparation import prepare
from cybridge.reading import read_expression
from tests.reading.tables import GENES, SAMPLES, amounts

COUNTS = amounts().round()
INTENSITIES = amounts(scale=30).round().mask(np.random.default_rng(1).random(COUNTS.shape) < 0.1)
ACCESSIONS = [f"P{10000 + number}" for number in range(len(GENES))]
PEPTIDES = (COUNTS / 200).round().clip(upper=40)


def side_by_side(about, *measures):
    """The columns `about` the genes, then each measure as the form of its names and its values."""
    parts = [values.rename(columns=form.format).reset_index(drop=True) for form, values in measures]
    return pd.concat([pd.DataFrame(about), *parts], axis=1).to_csv(sep="\t", index=False)


def flags(yes, no, *rows):
    return [yes if row in rows else no for row in range(len(GENES))]


MAXQUANT = {
    "Protein IDs": ACCESSIONS,
    "Peptide counts (all)": flags("3;2", "4", 7),
    "Gene names": [f"{gene};{gene}B" for gene in GENES],
    "Score": np.linspace(3, 300, len(GENES)),
    "Intensity": INTENSITIES.sum(axis=1).to_numpy(),
    "Only identified by site": flags("+", "", 0),
    "Reverse": flags("+", "", 1),
    "Potential contaminant": flags("+", "", 2),
}
ZEROS = INTENSITIES.fillna(0)
CHANNELS = ZEROS.set_axis(range(1, 9), axis=1)
# Each table has its three first rows ruled out, and gives the form of the names that are to be taken.
PROTEINS = {
    "MaxQuant": (
        MAXQUANT,
        [("Peptides {}", PEPTIDES), ("Intensity {}", ZEROS * 2), ("iBAQ {}", ZEROS / 9), ("LFQ intensity {}", ZEROS)],
    ),
    "MaxQuant without LFQ": (MAXQUANT, [("Sequence coverage {} [%]", PEPTIDES / 3), ("Intensity {}", ZEROS)]),
    "MaxQuant with TMT": (
        MAXQUANT,
        [
            ("Reporter intensity corrected {}", CHANNELS * 3),
            ("Reporter intensity {} A", CHANNELS * 2),
            ("Reporter intensity count {} A", CHANNELS.clip(upper=3)),
            ("Reporter intensity corrected {} A", CHANNELS),
        ],
    ),
    "Proteome Discoverer": (
        {
            "Checked": False,
            "Protein FDR Confidence: Combined": flags("Low", "High", 0),
            "Master": flags("Master Protein Candidate", "Master Protein", 1),
            "Accession": ACCESSIONS,
            "Description": [f"A protein OS=Mus musculus GN={gene} PE=1" for gene in GENES],
            "Contaminant": flags(True, False, 2),
            "# PSMs": PEPTIDES.sum(axis=1).to_numpy(),
            "Abundance Ratio: (KO) / (WT)": np.linspace(0.1, 9, len(GENES)),
        },
        [
            ("Abundances (Grouped): {}", INTENSITIES.iloc[:, :2]),
            ("Abundance: F1: 126, {}", INTENSITIES * 2),
            ("Abundances (Normalized): F1: 126, {}", INTENSITIES),
        ],
    ),
    "FragPipe": (
        {"Protein": [f"contam_{one}" for one in ACCESSIONS[:3]] + ACCESSIONS[3:], "Gene": GENES},
        [("{} Spectral Count", PEPTIDES), ("{} MaxLFQ Total Intensity", ZEROS * 2), ("{} MaxLFQ Intensity", ZEROS)],
    ),
    "DIA-NN": (
        {
            "Protein.Group": ["cRAP-P00761", "Cont_P02769", "CON__P1", *ACCESSIONS[3:]],
            "Genes": GENES,
            "N.Sequences": PEPTIDES.max(axis=1).to_numpy() + 1,
            "N.Proteotypic.Sequences": PEPTIDES.min(axis=1).to_numpy(),
        },
        [("D:\\runs\\{}.raw", INTENSITIES)],
    ),
    "Spectronaut with MS1": (
        {"PG.ProteinAccessions": ["CON__P1", "CON__P2", "CON__P3", *ACCESSIONS[3:]], "PG.Genes": GENES},
        [("[1] {}.PG.MS1Quantity", INTENSITIES * 2), ("[1] {}.PG.MS2Quantity", INTENSITIES)],
    ),
    "Spectronaut": (
        {"PG.ProteinGroups": ["CON__P1", "CON__P2", "CON__P3", *ACCESSIONS[3:]], "PG.Genes": GENES},
        [
            ("[1] {}.raw.PG.NrOfPrecursorsIdentified", PEPTIDES),
            ("[1] {}.raw.PG.Quantity", INTENSITIES.fillna("Filtered")),
        ],
    ),
}


@pytest.mark.parametrize("program", PROTEINS)
def test_a_protein_table_gives_one_intensity_for_each_sample(write, program):
    about, measures = PROTEINS[program]
    reading = read_matrix(write(side_by_side(about, *measures)))
    form, taken = measures[-1]
    assert list(reading.samples) == list(map(form.format, taken))
    assert (list(reading.values.index), list(reading.symbols)) == (ACCESSIONS[3:], GENES[3:])
    np.testing.assert_array_equal(reading.values, INTENSITIES[3:])
    assert reading.kind == "protein"


def test_intensities_are_logged_and_their_gaps_stay_known(write):
    path = write(side_by_side(MAXQUANT, ("LFQ intensity {}", ZEROS)))
    sheet = pd.DataFrame({"label": SAMPLES[::-1], "dose": np.arange(8.0)[::-1]})
    for expression in (prepare(read_expression(path), sheet), prepare(ZEROS[3:], sheet, data_kind="protein")):
        assert expression.kind == "protein"
        np.testing.assert_allclose(expression.measured(), np.log2(INTENSITIES[3:]))
        assert list(expression.design.sheet.dose) == list(range(8))
    assert prepare(np.log2(read_expression(path))).kind == "log"
    assert prepare(ZEROS * 1000).kind == "protein"


def test_zeros_stay_among_spectral_counts_and_beside_a_protein_id(write):
    for about, form, values in (
        ({"Protein": GENES}, "{} Spectral Count", PEPTIDES),
        ({"protein_id": GENES}, "{}", ZEROS),
    ):
        reading = read_matrix(write(side_by_side(about, (form, values))))
        np.testing.assert_array_equal(reading.values, values)


@pytest.mark.parametrize(
    ("options", "form"),
    [
        ({"keep_columns": ["iBAQ *"]}, "iBAQ {}"),
        ({"skip_columns": ["LFQ*"]}, "iBAQ {}"),
        ({"skip_columns": ["*"], "keep_columns": ["Intensity *"]}, "Intensity {}"),
    ],
)
def test_the_user_may_choose_another_measure(write, options, form):
    about, measures = PROTEINS["MaxQuant"]
    reading = read_matrix(write(side_by_side(about, *measures)), **options)
    assert (list(reading.samples), list(reading.symbols)) == (list(map(form.format, SAMPLES)), GENES[3:])


def test_a_sample_that_is_left_out_is_not_kept_by_a_wider_pattern(write):
    path = write(side_by_side(MAXQUANT, ("iBAQ {}", ZEROS)))
    assert len(read_matrix(path, keep_columns=["iBAQ*"], skip_columns=["iBAQ S3"]).samples) == 7


@pytest.mark.parametrize(
    "forms",
    [
        ["{}_FPKM", "{}_count"],
        ["abundance.{}", "length.{}", "counts.{}"],
        ["cov.{}", "FPKM.{}"],
        ["norm.{}", "raw.{}"],
        ["{} TPM", "{}"],
        ["{}_conf_lo", "{}_conf_hi", "{}_FPKM"],
        ["{}_count_variance", "{}_count_uncertainty_var", "{}_count_dispersion_var", "{}_count"],
    ],
)
def test_of_known_measures_the_best_is_taken(write, forms):
    others = [(form, COUNTS / 3) for form in forms[:-1]]
    reading = read_matrix(write(side_by_side({"tracking_id": GENES}, *others, (forms[-1], COUNTS))))
    assert list(reading.samples) == list(map(forms[-1].format, SAMPLES))
    assert "Set aside" in reading.summary()
    np.testing.assert_array_equal(reading.values, COUNTS)


@pytest.mark.parametrize("groups", [("Norm", "Tumor"), ("high intensity", "rest"), ("WT count", "WT treated count")])
def test_samples_may_have_a_measure_in_their_names(write, groups):
    table = COUNTS.set_axis([f"{group} {number}" for group in groups for number in range(4)], axis=1)
    assert read_expression(write(table.to_csv())).equals(table)


def test_firehose_names_the_measures_in_a_second_row(write):
    table = pd.concat({"raw_count": COUNTS, "scaled_estimate": COUNTS / 1e7}, axis=1).swaplevel(axis=1)
    table = table.sort_index(axis=1)
    above = ",".join(["Hybridization REF", *table.columns.get_level_values(0)]) + "\n"
    reading = read_matrix(write(above + table.droplevel(0, axis=1).to_csv()))
    np.testing.assert_array_equal(reading.values, COUNTS)
    assert "took raw_count, not scaled_estimate" in reading.summary()


def test_a_row_for_each_gene_and_sample_is_spread(write):
    long = COUNTS.rename_axis(columns="sample").stack().rename("raw_frags").reset_index()
    for order in (["gene", "sample", "raw_frags"], ["sample", "gene", "raw_frags"]):
        np.testing.assert_array_equal(read_expression(write(long[order].to_csv(index=False))), COUNTS)
    number = long.pop("sample").str[1].astype(int)
    cuffdiff = long.assign(condition=np.where(number < 4, "q1", "q2"), replicate=number % 4, FPKM=1.5, status="OK")
    frame = read_expression(write(cuffdiff.to_csv(index=False)))
    assert list(frame.columns[[0, 7]]) == ["q1_0", "q2_3"]
    np.testing.assert_array_equal(frame, COUNTS)


def test_a_row_for_each_peptide_and_run_is_refused(write):
    rows = "".join(f"run{n % 2},P{n // 4},{n}.5,{n % 3},{n + 900}\n" for n in range(40))
    with pytest.raises(InputError, match="column per sample"):
        read_matrix(write("File.Name,Protein.Group,RT,Charge,Precursor.Quantity\n" + rows))


@pytest.mark.parametrize(("ids", "names"), [(SAMPLES, SAMPLES), (["same"] * 8, [f"run_{one}" for one in SAMPLES])])
def test_nanostrings_export(write, ids, names):
    attributes = {"File Attributes": [""] * 8, "File name": [f"run_{one}" for one in SAMPLES], "Sample ID": ids}
    attributes |= {"GeneRLF": ["Panel"] * 8, "Lane ID": list("12345678"), "Reporter Counts": [""] * 8}
    above = "".join(",".join([name, "", "", *cells]) + "\n" for name, cells in attributes.items())
    classes = ["Positive", "Negative", "Ligation", "Housekeeping"] + ["Endogenous"] * 116
    table = side_by_side({"Code Class": classes, "Name": GENES, "Accession": ACCESSIONS}, ("77", COUNTS))
    frame = read_expression(write(above + table.replace("\t", ",")))
    assert (list(frame.index), list(frame.columns)) == (GENES[3:], names)
    np.testing.assert_array_equal(frame, COUNTS[3:])


def test_spectronauts_row_for_each_protein_and_run(write):
    rows = INTENSITIES.T.stack().dropna()
    text = "R.Condition\tR.FileName\tR.Replicate\tPG.ProteinGroups\tPG.Qvalue\tPG.Quantity\n"
    text += "".join(f"WT\t{run}\t{run[1]}\t{gene}\t0.001\t{value}\n" for (run, gene), value in rows.items())
    np.testing.assert_array_equal(read_expression(write(text)).loc[GENES, SAMPLES], INTENSITIES)


@pytest.mark.parametrize("group", ["border_area", "PSMs"])
def test_a_group_may_be_named_like_a_column_of_a_protein_search(write, group):
    names = [f"{one}_{number}" for one in ("core", group) for number in range(4)]
    table = COUNTS.set_axis(names, axis=1).rename_axis("Protein.Group" if "area" in group else "gene")
    reading = read_matrix(write(table.to_csv()))
    assert (list(reading.samples), reading.kind == "protein") == (names, "area" in group)


def test_maxquants_row_numbers_are_no_ids(write):
    about = {"id": range(0, 2 * len(GENES), 2), "Protein IDs": ACCESSIONS}
    assert list(read_expression(write(side_by_side(about, ("LFQ intensity {}", ZEROS)))).index) == ACCESSIONS


def test_each_samples_effective_lengths_are_no_samples(write):
    text = side_by_side({"gene": GENES}, ("{}.expected_count", COUNTS), ("{}.effective_length", COUNTS * 0 + 900))
    np.testing.assert_array_equal(read_expression(write(text)), COUNTS)
