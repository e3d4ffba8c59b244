# ruff: noqa: E501 (a file per line reads best)
import pytest

from cybridge.errors import InputError
from cybridge.reading import read_edge_list

BIOGRID = (
    "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tSystematic Name Interactor A\t"
    "Systematic Name Interactor B\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\t"
    "Organism ID Interactor A\tOrganism ID Interactor B\n"
    "1\t11\t12\tYA\tYB\tA\tB\t9\t9\n2\t11\t13\tYA\t-\tA\tC\t9\t9\n3\t11\t99\tYA\tV\tA\tvirus\t9\t5\n"
)
KINDS = {
    "plain": "A\tB\nB\tA\nA\tA\nA\tC\n",
    "YeastNet": "A\tB\t5.7\nA\tC\t1.2\n",
    "GeneMANIA": "Gene_A\tGene_B\tWeight\nA\tB\t1.2E-2\nA\tC\t3E-3\n",
    "GeneMANIA's page": "# Organism: yeast\nGene 1\tGene 2\tWeight\tNetwork group\nA\tB\t0.1\tCo-expression\nA\tC\t0.1\tPathway\n",
    "STRING": "protein1 protein2 combined_score\n4932.A 4932.B 900\n4932.A 4932.C 150\n4932.B 4932.A 900\n",
    "STRING actions": "item_id_a\titem_id_b\tmode\tscore\n4932.A\t4932.B\tbinding\t9\n4932.A\t4932.C\tbinding\t9\n",
    "STRING's page": "#node1\tnode2\tnode1_string_id\tnode2_string_id\nA\tB\t9.x\t9.y\nA\tC\t9.x\t9.z\n",
    "BioGRID": BIOGRID,
    "BioGRID's first format": "#" * 20 + "\nBrief description of the columns\n\nINTERACTOR_A\tINTERACTOR_B\t"
    "OFFICIAL_SYMBOL_A\tOFFICIAL_SYMBOL_B\nYA\tYB\tA\tB\nYA\tYC\tA\tC\n",
    "MITAB": "#ID Interactor A\tID Interactor B\nentrez gene/locuslink:A\tentrez gene/locuslink:B\nuniprotkb:A\tuniprotkb:C\n",
    "SIF": "A pp B C\nB pp A\nD\n",
    "cybridge": "source\ttarget\tweight\nA\tB\t0.9\nA\tC\t0.8\n",
    "write.csv": '"","V1","V2","w"\n"1","A","B",0.5\n"2","A","C",1\n',
}


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_network(write, kind):
    assert read_edge_list(write(KINDS[kind])).to_dict("list") == {"source": ["A", "A"], "target": ["B", "C"]}


def test_the_ids_that_match_the_study_are_taken(write):
    assert read_edge_list(write(BIOGRID), ["11", "13"]).to_numpy().tolist() == [["11", "12"], ["11", "13"]]
    assert read_edge_list(write(BIOGRID), ["YA"]).to_numpy().tolist() == [["YA", "YB"]]


@pytest.mark.parametrize("pair", [["7157", "672"], ["gene1", "gene2"], ["=a", "b"]])
def test_a_first_edge_is_not_taken_for_a_header(write, pair):
    assert read_edge_list(write(f"{pair[0]}\t{pair[1]}\n{pair[0]}\t{pair[1]}5\n")).to_numpy().tolist()[0] == pair


def test_strings_proteins_become_genes(write):
    links = write("protein1 protein2 combined_score\n9606.ENSP01 9606.ENSP02 900\n")
    with pytest.raises(InputError, match=r"9606\.protein\.info"):
        read_edge_list(links)
    write("#string_protein_id\tpreferred_name\n9606.ENSP01\tA\n9606.ENSP02\tB\n", "9606.protein.info.v12.0.txt")
    assert read_edge_list(links).to_numpy().tolist() == [["A", "B"]]


@pytest.mark.parametrize("content", ["A\nB\n", "gene,s1,s2\nA,1.5,2.5\nB,0.5,1\n", "source,target\n", "A,A\n"])
def test_what_is_no_network_is_refused(write, content):
    with pytest.raises(InputError, match="two genes on each line"):
        read_edge_list(write(content))


@pytest.mark.parametrize(("name", "edges"), [("yeast_string11_binding", 53_873), ("human_biogrid_3.4.126", 144_399)])
def test_real_references(shared, name, edges):
    assert len(read_edge_list(shared / "data" / "reference" / f"{name}.tsv.gz")) == edges


def test_string_ids_of_plants_and_worms_become_the_matrixs_kind(write):
    links = write("protein1 protein2 combined_score\n3702.AT1G01010.1 3702.F52C9.8b.1 900\n", "3702.protein.links.txt")
    loci = [["AT1G01010", "F52C9.8"]]
    assert read_edge_list(links).to_numpy().tolist() == loci
    write("#id\tpreferred_name\n3702.AT1G01010.1\tNAC001\n3702.F52C9.8b.1\tpqe-1\n", "3702.protein.info.v12.0.txt")
    assert read_edge_list(links).to_numpy().tolist() == [["NAC001", "pqe-1"]]
    assert read_edge_list(links, loci[0]).to_numpy().tolist() == loci
