import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.genesets import files
from cybridge.reading import read_samples
from cybridge.reading.tables.text import SAMPLE, decoded

WESTERN = ["Müller", "Möller", "João", "Peña", "Søren", "5 µM", "37 °C", "größe ± ½", "traité", "a\N{EN DASH}b"]


def read(data, size=2**20):
    return "".join(decoded(io.BytesIO(data), size))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_keeps_similar_names_apart_and_spelled_right(write, encoding):
    sheet = "sample,donor\nA,Müller\nB,Möller\nC,Müller\n".encode(encoding)
    assert list(read_samples(write(sheet), ["A", "B", "C"]).donor) == ["Müller", "Möller", "Müller"]


@pytest.mark.parametrize("name", WESTERN)
def test_one_western_name_is_enough(name):
    assert read(name.encode("cp1252")) == name


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")), st.integers(1, 9))
def test_unicode_stays_as_it_is_wherever_the_pieces_end(text, size):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert read(text.encode(encoding), size) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("before", [2**20 - 1, 3 * 2**20])
def test_the_only_other_letter_may_come_late(encoding, before):
    text = "a" * before + "ü\n"
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("shift", range(3))
def test_the_sample_may_end_within_a_letter(shift):
    text = "ü" + "a" * (SAMPLE - 5 + shift) + "\N{SNOWMAN}\N{SNOWMAN}\n"
    assert read(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_blocks_of_a_go_file_end_with_a_line(write, monkeypatch, encoding):
    monkeypatch.setattr(files, "BLOCK", 1001)
    lines = [f"gene{number}" for number in range(30_000)] + WESTERN
    *whole, last = files.blocks(write("\r\n".join(lines).encode(encoding)))
    assert whole and all(block.endswith("\n") for block in whole)
    assert ("".join(whole) + last).split("\n") == lines
