"""`rulesdsl fmt` keeps a file's line ends, encoding and words."""

import unicodedata

import pytest
from layouts import TIDY, UNTIDY

import rulesdsl


def test_the_command(cli, write, tmp_path):
    name = write("a.rules", UNTIDY.replace("\n", "\r\n"))
    cli("fmt", "--check", name, status=1)
    assert (tmp_path / name).read_bytes() == UNTIDY.replace("\n", "\r\n").encode()
    cli("fmt", ".")
    assert (tmp_path / name).read_bytes() == TIDY.replace("\n", "\r\n").encode()
    cli("fmt", "--check", name)
    assert "bad.rules:1" in cli("fmt", write("bad.rules", "chart  (\n"), status=2).stderr
    assert (tmp_path / "bad.rules").read_text() == "chart  (\n"


@pytest.mark.parametrize("stray", [b"# \xe9", b"# \x81"])
def test_fmt_leaves_alone_a_file_that_it_cannot_be_sure_of(cli, write, tmp_path, stray):
    data = 'chart c\n      "café"\n'.encode() + stray
    assert "a.rules:3" in cli("fmt", write("a.rules", data), status=2).stderr
    assert (tmp_path / "a.rules").read_bytes() == data
    assert [each.code for each in rulesdsl.check("a.rules")] == ["encoding"]


def test_fmt_changes_no_character_of_a_quotation_or_comment(cli, write, tmp_path):
    words = unicodedata.normalize("NFD", "café") + " co\u00adop\u200b!"
    cli("fmt", write("a.rules", f'chart c\n      "{words}"    # {words}\n'))
    assert (tmp_path / "a.rules").read_text("utf-8") == f'chart c\n  "{words}"  # {words}\n'
    cli("fmt", "--check", "a.rules")


@pytest.mark.parametrize(
    ("words", "encoding"), [("Díaz", "mac-roman"), ("Иван", "cp1251"), ("café", "cp1252")]
)
def test_fmt_keeps_an_8_bit_encoding(cli, write, tmp_path, words, encoding):
    cli("fmt", write("a.rules", f'chart c\n      "{words}"\n'.encode(encoding)))
    assert (tmp_path / "a.rules").read_text(encoding) == f'chart c\n  "{words}"\n'
