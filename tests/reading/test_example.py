from cybridge import example
from cybridge.expression import read_matrix
from cybridge.go import load_go
from cybridge.preparation import prepare
from cybridge.reading import read_samples


def test_the_example_is_small_and_credited():
    folder = example.MATRIX.parent
    assert sum(path.stat().st_size for path in folder.iterdir() if path.is_file()) < 5_000_000
    notice = (folder / "NOTICE").read_text(encoding="utf-8")
    assert all(getattr(example, name).name in notice for name in example.__all__)


def test_the_example_fits_together():
    expression = prepare(read_matrix(example.MATRIX))
    assert (expression.values.shape, expression.kind) == ((4147, 252), "log")
    sheet = read_samples(example.SAMPLES, list(expression.values))
    assert sheet.groupby("condition").subject.nunique().to_dict() == {"asymptomatic": 8, "symptomatic": 9}
    go = load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS)
    assert go.annotate(expression.values.index).matched > 0.99
