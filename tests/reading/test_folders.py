"""Folders with a table for each sample, as they are and as archives."""

import gzip
import io
import shutil
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import InputError, LimitError
from cybridge.expression import read_matrix
from cybridge.options.expression import ReadOptions
from cybridge.preparation import prepare
from cybridge.reading import folders, read_sparse_or_dense
from tests.reading.tables import GENES, amounts, remedies

NAMES = ["S1", "S2", "S10"]
COUNTS = amounts().round().iloc[:, :3].set_axis(NAMES, axis=1)


def lines(header, row, counts, footer=""):
    return header + "".join(row.format(gene=gene, n=f"{n:.0f}", x=n / 7) + "\n" for gene, n in counts.items()) + footer


HTSEQ = ("", "{gene}\t{n}", "__no_feature\t9\n")
SALMON = ("Name\tLength\tEffectiveLength\tTPM\tNumReads\n", "{gene}\t900\t750.5\t{x}\t{n}", "")
LAYOUTS = {
    "{}.htseq.counts.txt": HTSEQ,
    "{}ReadsPerGene.out.tab": ("N_unmapped\t9\t9\t9\n", "{gene}\t{n}\t0\t{n}", ""),
    "counts/{}_featureCounts.txt": ("# Program\nGeneid\tChr\tLength\t/bams/x.bam\n", "{gene}\t1;1\t900\t{n}", ""),
    "salmon/{}_quant/quant.sf": SALMON,
    "{}/abundance.tsv": ("target_id\tlength\teff_length\test_counts\ttpm\n", "{gene}\t900\t750.5\t{n}\t{x}", ""),
    "{0}/{0}.genes.results": (
        "gene_id\ttranscript_id(s)\texpected_count\tTPM\tFPKM\n",
        "{gene}\tt1\t{n}\t{x}\t{x}",
        "",
    ),
    "{}.htseq.out": HTSEQ,
    "{}/gene_abund.tab": ("Gene ID\tStart\tEnd\tCoverage\tFPKM\tTPM\n", "{gene}\t5\t900\t{x}\t{x}\t{n}", ""),
    "{}.RCC": (
        "<Header>\nFileVersion,1.7\n</Header>\n<Code_Summary>\nCodeClass,Name,Accession,Count\nNegative,NEG_1,x,3\n",
        "Endogenous,{gene},NM_1,{n}",
        "</Code_Summary>\n<Messages>\n</Messages>\n",
    ),
}


def fill(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(gzip.compress(content.encode()) if name.endswith(".gz") else content.encode())
    return folder


def tables(place, layout=HTSEQ, counts=COUNTS):
    header, row, footer = layout
    return {place.format(name): lines(header, row, counts[name], footer) for name in counts}


def check(reading):
    assert (list(reading.values.index), list(reading.samples)) == (GENES, NAMES)
    np.testing.assert_array_equal(reading.values, COUNTS)


@pytest.mark.parametrize("place", LAYOUTS)
def test_a_table_for_each_sample(tmp_path, place):
    others = {"README.txt": "Hello", "samples.txt": "a\tb\n", "._S1.txt": "\0", "S1/aux_info/meta.json": "{}"}
    check(read_matrix(fill(tmp_path, tables(place, LAYOUTS[place]) | others)))


@pytest.mark.parametrize("form", ["zip", "tar", "gztar"])
def test_an_archive_is_read_in_place(tmp_path, form):
    fill(tmp_path / "study" / "quants", tables("{}/quant.sf.gz", SALMON))
    archive = shutil.make_archive(str(tmp_path / "packed"), form, tmp_path / "study")
    shutil.rmtree(tmp_path / "study")
    check(reading := read_sparse_or_dense(archive, ReadOptions()))
    assert reading.kind == "counts"


def test_a_10x_archive_gives_the_filtered_cells(tmp_path):
    def run(folder, cells):
        return {
            f"{folder}/matrix.mtx.gz": f"%%MatrixMarket matrix coordinate integer general\n2 {len(cells)} 1\n2 1 7\n",
            f"{folder}/features.tsv.gz": "g1\tA\ng2\tB\n",
            f"{folder}/barcodes.tsv.gz": "\n".join(cells),
        }

    fill(tmp_path / "outs", run("raw_feature_bc_matrix", "xyz") | run("filtered_feature_bc_matrix", "xy"))
    archive = shutil.make_archive(str(tmp_path / "run"), "gztar", tmp_path / "outs")
    assert read_sparse_or_dense(archive, ReadOptions()).corner(3).to_numpy().tolist() == [[0, 0], [7, 0]]


def test_names_in_an_archive_lead_nowhere(tmp_path):
    (tmp_path / "secret.txt").write_text(lines("", "{gene}\t{n}", COUNTS.S1))
    with tarfile.open(tmp_path / "study.tar", "w") as tar:
        for name, content in tables(f"{tmp_path}/out/{{}}.txt").items():
            (member := tarfile.TarInfo(name)).size = len(content)
            tar.addfile(member, io.BytesIO(content.encode()))
        link = tarfile.TarInfo(f"{tmp_path}/out/S9.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "secret.txt")
        tar.addfile(link)
    check(read_matrix(tmp_path / "study.tar", **remedies(tmp_path / "study.tar", "only a link")[0]))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("kept", [2048, 2100, 3000])
def test_an_archive_that_is_cut_short_loses_no_sample_silently(tmp_path, write, kept):
    with tarfile.open(tmp_path / "whole.tar", "w", format=tarfile.USTAR_FORMAT) as tar:
        for path in fill(tmp_path / "study", tables("{}.txt")).iterdir():
            tar.add(path, path.name)
    with pytest.raises(InputError, match="cut short"):
        read_matrix(write((tmp_path / "whole.tar").read_bytes()[:kept]))


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_ARCHIVE_BYTES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(folders, limit, 2)
    with zipfile.ZipFile(tmp_path / "study.zip", "w") as archive:
        for name, content in tables("{}.txt").items():
            archive.writestr(name, content)
    with pytest.raises(LimitError, match="past the limit"):
        read_matrix(tmp_path / "study.zip")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Some words about the study\n", "cannot be read"),
        (COUNTS.to_csv(), "3 columns of values"),
        (lines("", "other_{gene}\t{n}", COUNTS.S1), "other ids"),
        (lines("", "{gene}\t{x}1", COUNTS.S1 + 0.5), "fractions"),
    ],
    ids=["words", "matrix", "ids", "fractions"],
)
def test_a_file_that_is_no_sample_is_asked_about(tmp_path, content, message):
    folder = fill(tmp_path, tables("{}.txt") | {"Extra.txt": content})
    check(read_matrix(folder, **remedies(folder, message)[0]))


def test_rows_are_matched_by_id(tmp_path):
    folder = fill(tmp_path, tables("{}.txt") | tables("{}.txt", counts=COUNTS[["S1"]][:0:-1]))
    reading = read_matrix(folder)
    expected = COUNTS.assign(S1=COUNTS.S1[1:])
    np.testing.assert_array_equal(reading.values.loc[GENES], expected)
    assert "S1" in reading.warnings[0]


def test_two_files_of_one_sample_are_one_sample(tmp_path):
    folder = fill(tmp_path, tables("{}.counts.txt") | tables("{}.fpkm.txt", counts=COUNTS * 2))
    np.testing.assert_array_equal(read_matrix(folder).values, COUNTS)


def test_a_folders_hash_follows_its_samples(tmp_path):
    first = read_matrix(fill(tmp_path, tables("{}.txt"))).sha256
    assert read_matrix(fill(tmp_path, {"README.md": "Hello"})).sha256 == first
    (tmp_path / "S1.txt").rename(tmp_path / "S3.txt")
    assert read_matrix(tmp_path).sha256 != first


TRANSCRIPTS = [f"ENST{number:011}" for number in range(len(GENES))]
MAPS = {
    "tximport": ("TXNAME,GENEID\n", "{tx}.7,g{n}"),
    "kallisto": ("", "{tx}.2\tg{n}\tSym{n}"),
    "BioMart": ("Gene stable ID,Transcript stable ID,Gene name\n", "g{n},{tx},Sym{n}"),
    "GTF": ("#!build 1\n", '1\tx\texon\t1\t9\t.\t+\t.\tgene_id "g{n}"; transcript_id "{tx}"; gene_name "Sym{n}";'),
}


@pytest.fixture(scope="module")
def quantified(tmp_path_factory):
    counts = amounts().round().set_axis([f"{one}.2|ENSG1|-|" for one in TRANSCRIPTS])
    return counts, read_matrix(fill(tmp_path_factory.mktemp("salmon"), tables("{}/quant.sf", SALMON, counts)))


@pytest.mark.parametrize("form", MAPS)
def test_transcripts_are_summed_by_gene(write, quantified, form):
    (counts, reading), (header, row) = quantified, MAPS[form]
    path = write(header + "".join(row.format(tx=tx, n=at // 3) + "\n" for at, tx in enumerate(TRANSCRIPTS)))
    sums = pd.DataFrame(counts.to_numpy().reshape(40, 3, 8).sum(axis=1), [f"g{n}" for n in range(40)])
    for data, scale in ((reading, 1), (counts / 7, 7)):  # counts, and TPM
        genes = prepare(data, probe_map=path, preset="paper")
        assert list(genes.values.index) == list(sums.index)
        np.testing.assert_allclose(genes.values, sums / scale)
        assert genes.identity.labels["g5"] == ("Sym5" if "Sym" in row else "g5")


@pytest.mark.parametrize("place", ["S10.tsv.gz", "rerun/S10.txt"])
def test_a_sample_that_was_saved_otherwise_is_not_passed_over(tmp_path, place):
    contents = tables("{}.txt", counts=COUNTS[["S1", "S2"]]) | tables(place, counts=COUNTS[["S10"]])
    check(read_matrix(fill(tmp_path, contents | {"names.csv": "".join(f"{gene},x{gene}\n" for gene in GENES)})))


def test_the_files_that_every_sample_has_are_taken(tmp_path):
    some = tables("{}/quant.genes.sf", SALMON, COUNTS[["S1", "S2"]] * 2)
    check(read_matrix(fill(tmp_path, tables("{}/quant.sf", SALMON) | some)))
