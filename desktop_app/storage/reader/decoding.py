"""From a text file's bytes to UTF-8 with one kind of line end."""

import codecs
import io
from typing import BinaryIO

from desktop_app.errors import UserError
from desktop_app.progress import Progress
from desktop_app.storage.reader.findings import Findings

NO_TABLE = "It is not a table. Branchwise opens CSV, TSV and TXT files, and xlsx, xls and ods workbooks."

_BLOCK = 1 << 18
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\f\v\x1a"))
_BOM = codecs.BOM_UTF8


class _Undecodable(Exception):
    """Carries the block of bytes in which decoding failed."""


def read_text(
    file: BinaryIO, size: int, encoding: str | None, findings: Findings, progress: Progress
) -> bytes:
    """The text as UTF-8, each line ending in a line feed."""
    try:
        return _transcoded(file, size, encoding or "utf-8", progress)
    except _Undecodable as failure:
        if encoding:
            raise UserError(f"It is not text in the encoding {encoding}. Choose another.") from failure
        encoding = _detect(failure.args[0])
    try:
        source = _transcoded(file, size, encoding, progress)
    except _Undecodable as failure:
        raise UserError(
            "Its text is damaged: it mixes encodings, or holds NUL bytes. "
            "Save it again as UTF-8, or name its encoding."
        ) from failure
    if not encoding.lower().startswith("utf"):
        findings.notes.append(f"The text was read as {encoding}.")
    return source


def from_text(text: str) -> bytes:
    """Text from the clipboard, in the form that `read_text` gives."""
    plain = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return (plain if plain.endswith("\n") else plain + "\n").encode(errors="replace")


def _detect(sample: bytes) -> str:
    import chardet  # Slow to load, and most files are UTF-8.

    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )
    # A few accents fit many code pages about as well, and Windows-1252 is by far the commonest.
    best = max(guesses, key=lambda guess: guess["confidence"] * (1 + (guess["encoding"] == "Windows-1252")))
    if not best["encoding"]:
        raise UserError(NO_TABLE)
    return best["encoding"]


def _transcoded(file: BinaryIO, size: int, encoding: str, progress: Progress) -> bytes:
    try:
        b"\0\0\0\0".decode(encoding)  # Also refuses codecs that are not for text, such as zlib.
        letters = codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        raise UserError(f"“{encoding}” is not an encoding. Try utf-8, utf-16 or windows-1252.") from error
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    source, last = io.BytesIO(), b"\n"
    file.seek(0)
    while block := file.read(_BLOCK):
        progress(min(file.tell() / max(size, 1), 1))
        try:
            text = decoder.decode(block, final=file.tell() >= size).encode()
        except UnicodeError as error:
            raise _Undecodable(block) from error
        if not source.tell():
            text = text.removeprefix(_BOM).removeprefix(_BOM)
            if len(text[:4096].translate(None, _CONTROLS)) < 0.9 * len(text[:4096]) and b"\0" not in text:
                raise UserError(NO_TABLE)
        if file.tell() >= size:
            text = text.rstrip(b"\x1a")  # The end-of-file mark of DOS.
        if b"\0" in text:
            raise _Undecodable(block)
        source.write(text)
        last = text[-1:] or last
    if last != b"\n":
        source.write(b"\n")
    return source.getvalue()
