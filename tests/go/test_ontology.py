import gzip

import pytest
from goatools.obo_parser import GODag

from cybridge.errors import InputError
from cybridge.go import load_go
from tests.go.toy import CONTROL, CYCLE, GAF, MITOSIS, NUCLEUS, OBO, PLACE, ROOT, SPINDLE, gaf_line, terms_of


def levels(go):
    return {term: {bit for bit in range(9) if mask >> bit & 1} for term, mask in go.terms["levels"].items()}


def test_terms_levels_and_release(load):
    go = load()
    assert go.release == "2030-01-01"
    assert go.terms.loc[NUCLEUS, ["name", "ontology"]].tolist() == ["nucleus", "CC"]
    assert levels(go) == {
        ROOT: {0},
        CYCLE: {1},
        MITOSIS: {2},
        SPINDLE: {1, 3},
        CONTROL: {1, 2},
        PLACE: {0},
        NUCLEUS: {1},
    }


@pytest.mark.parametrize(
    ("relations", "first", "second"),
    [
        (("is_a",), set(), set()),
        (("is_a", "part_of"), {MITOSIS, CYCLE}, set()),
        (("is_a", "regulates"), set(), {CYCLE}),
    ],
)
def test_genes_climb_only_the_chosen_relations(load, relations, first, second):
    found = terms_of(load(relations=relations).annotate(["AAA", "BBB"]))
    assert found == {"AAA": {SPINDLE, ROOT} | first, "BBB": {CONTROL, ROOT, NUCLEUS, PLACE} | second}


@pytest.mark.parametrize("relations", [(), ("part_of",), ("is_a", "has_part")])
def test_unsafe_relations_are_refused(load, relations):
    with pytest.raises(InputError, match="relations"):
        load(relations=relations)


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(OBO.encode()),
        b"\xef\xbb\xbf" + OBO.replace("\n", "\r\n").encode(),
        OBO.replace("\n\n", "\n").rstrip(),
        OBO.replace("\n", "  \n"),
        OBO.replace("name: mitosis", "name: mitosis\ndef: caf\xe9").encode("latin-1"),
        OBO.encode("utf-16"),
        "default-namespace: biological_process\n" + OBO.replace("namespace: biological_process\n", ""),
    ],
    ids=["gzip", "windows", "no blank lines", "trailing spaces", "latin-1", "utf-16", "default namespace"],
)
def test_however_it_was_saved(load, saved):
    assert load(ontology=saved).terms.equals(load().terms)


def test_an_excerpt_without_roots_can_be_tested(load):
    flat = "".join(f"[Term]\nid: {term}\nname: n\nnamespace: biological_process\n" for term in (CONTROL, SPINDLE))
    assert levels(load(ontology=flat)) == {CONTROL: {1}, SPINDLE: {1}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no GO terms"),
        ("<html>Sign in</html>", "has no GO terms"),
        (OBO.replace(f"id: {CYCLE}", "id: GO:0000077"), f"lacks the parent term {CYCLE}"),
        (OBO.replace("has_part", "part_of"), "own ancestors"),
        (OBO.replace(f"is_a: {ROOT} !", f"is_a: {MITOSIS} !"), "own ancestors"),
        (OBO.replace("name: mitosis", "name: mitosis\nname: again"), "two names"),
        (gzip.compress(OBO.encode())[:-20], "cut short"),
        (OBO.encode("utf-16-le"), "UTF-8"),
    ],
    ids=["empty", "html", "missing parent", "cycle", "is_a cycle", "two names", "truncated", "no mark"],
)
def test_unusable_files_say_why(load, content, message):
    with pytest.raises(InputError, match=message):
        load(ontology=content)


def test_names_stay_as_written_and_nothing_is_printed(load, capfd):
    written = OBO.replace("name: mitosis", 'name: 5\\"-{caf\xe9} \u03b2\nis_a: BFO:0000015\nrelationship: part_of')
    assert load(ontology=written).terms.name[MITOSIS] == '5"-{caf\xe9} \u03b2'
    assert capfd.readouterr() == ("", "")


def test_replacements_are_followed_to_the_live_term(load):
    replaced = {"GO:0000080": "GO:0000090", "GO:0000081": "GO:0000092", "GO:0000082": "GO:0000082"}
    more = "".join(f"[Term]\nid: {old}\nis_obsolete: true\nreplaced_by: {new}\n" for old, new in replaced.items())
    ontology = load(ontology=OBO + more).ontology
    assert set(ontology.aliases.to_pylist()) == {"GO:0000080", "GO:0000081", "GO:0000090", "GO:0000092"}
    assert set(ontology.ids.take(ontology.alias_rows).to_pylist()) == {MITOSIS}


@pytest.fixture
def from_dag(tmp_path, cache):
    def from_dag(attributes, obsolete=True, edit=lambda dag: None, **options):
        (tmp_path / "dag.obo").write_text(OBO)
        (tmp_path / "dag.gaf").write_text(GAF + gaf_line("P9", "OLD", "GO:0000090"))
        dag = GODag(str(tmp_path / "dag.obo"), attributes, obsolete, prt=None)
        edit(dag)
        return load_go(ontology=dag, annotations=tmp_path / "dag.gaf", **options)

    return from_dag


def test_a_godag_gives_what_its_file_gives_and_is_cached_by_content(load, from_dag):
    whole, genes = {"relationship", "replaced_by"}, ["AAA", "BBB", "OLD"]
    go, expected = from_dag(whole), load(GAF + gaf_line("P9", "OLD", "GO:0000090"))
    assert go.terms.equals(expected.terms) and (go.release, go.warnings) == (expected.release, expected.warnings)
    assert terms_of(go.annotate(genes)) == terms_of(expected.annotate(genes))
    assert MITOSIS in terms_of(go.annotate(genes))["OLD"]
    assert from_dag(whole).params == go.params
    edited = from_dag(whole, edit=lambda dag: dag[SPINDLE].relationship.clear())
    assert terms_of(edited.annotate(genes))["AAA"] == {SPINDLE, ROOT}


def test_a_godag_without_relationships_serves_only_for_is_a(load, from_dag):
    assert from_dag(None, relations=["is_a"]).terms.equals(load(relations=["is_a"]).terms)
    with pytest.raises(InputError, match=r"no relationships.*optional_attrs"):
        from_dag(None)


@pytest.mark.parametrize(
    ("attributes", "obsolete"), [({"relationship"}, True), ({"relationship", "replaced_by"}, False)]
)
def test_a_godag_without_replacements_says_so_even_when_cached(from_dag, attributes, obsolete):
    for _ in range(2):
        assert "load_obsolete=True" in from_dag(attributes, obsolete).warnings[0]


def test_the_real_ontology_reads_as_in_goatools(human, dag):
    ontology = human.ontology
    ids = ontology.ids.to_pylist()
    assert set(ids) == {term.id for term in dag.values()}
    assert ontology.names.to_pylist() == [dag[term].name for term in ids]
    aliases = dict(zip(ontology.aliases.to_pylist(), ontology.alias_rows, strict=True))
    assert all(ids[aliases[alias]] == term.id for alias, term in dag.items() if alias != term.id)
    for row in range(0, len(ids), 97):
        ancestors = {ids[at] for at in ontology.ancestors[[row]].indices}
        assert ancestors == dag[ids[row]].get_all_upper() | {ids[row]}


def test_the_full_ontology_gives_the_graph_of_the_basic_one(real, yeast):
    full = real("yeast.gaf.gz", ontology="go.obo.gz")
    assert full.terms.equals(yeast.terms)
    assert (full.ontology.parents != yeast.ontology.parents).nnz == 0
