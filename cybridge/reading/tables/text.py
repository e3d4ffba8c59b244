"""From bytes to text, for every file that cybridge reads."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO

SAMPLE = 2**16
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def decoded(stream: IO[bytes] | io.BufferedIOBase, size: int) -> Iterator[str]:
    """The stream's text in pieces of about `size` bytes, with every line end as a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in _pieces(stream, size):
        yield newlines.decode(text)
    yield newlines.decode("", final=True)


def _pieces(stream: IO[bytes] | io.BufferedIOBase, size: int) -> Iterator[str]:
    """ASCII is the same in each encoding, so the choice waits for the first other byte, however late it comes."""
    chunks = iter(lambda: stream.read(size), b"")
    for chunk in chunks:
        if chunk.isascii():
            yield chunk.decode("ascii")
        else:
            chunk += stream.read(SAMPLE)
            yield from codecs.iterdecode(itertools.chain([chunk], chunks), _encoding(chunk), "replace")


def _encoding(chunk: bytes) -> str:
    """Given more encodings to choose from, charset-normalizer takes a few Western names, such as João, for Chinese."""
    from charset_normalizer import from_bytes

    for mark, encoding in _MARKS.items():
        if chunk.startswith(mark):
            return encoding
    start = next(re.finditer(rb"[\x80-\xff]", chunk)).start()
    sample = chunk[start : start + SAMPLE]
    if len(sample) == SAMPLE:
        sample = sample.rstrip(bytes(range(128, 256)))  # It may end within a letter.
    fitting = from_bytes(sample, cp_isolation=["utf_8", "cp1252"], threshold=float("inf"), preemptive_behaviour=False)
    return "cp1252" if [match.encoding for match in fitting] == ["cp1252"] else "utf-8"
