"""Files past a limit are refused."""

import pytest

import rulesdsl
from rulesdsl import CheckError

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 28))
CHAIN = (
    "chart c\n  r0\n"
    + "".join(f"rule r{i}\n  r{i + 1}\n" for i in range(400))
    + 'rule r400\n  "x"\n'
)
FAN = (
    "chart c\n  r0\n"
    + "".join(f"rule r{i}\n" + f"  r{i + 1}\n" * 9 for i in range(20))
    + 'rule r20\n  "x"\n'
)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("bomb.yaml", BOMB, "limit"),
        ("deep.yaml", "game: " + "[" * 5000, "limit"),
        ("loop.yaml", "game: &a [*a]", "syntax"),
        ("twice.yaml", "game: replay\ngame: statis-pro\n", "duplicate"),
        ("big.yaml", "#" * 200_000, "limit"),
        ("big.rules", "#" * 2_000_000, "limit"),
        ("tall.rules", "x\n" * 100_000, "limit"),
        ("brackets.rules", "rule r = " + "(" * 2000 + "1" + ")" * 2000, "limit"),
        ("sum.rules", "rule r = 1" + " + 1" * 2000, "limit"),
        ("nots.rules", "rule r = " + "not " * 2000 + "yes", "limit"),
        (
            "stairs.rules",
            "chart c\n" + "".join(" " * i + "if yes:\n" for i in range(1, 200)),
            "limit",
        ),
        ("elses.rules", 'chart c\n  if no: "a"\n' + '  else if no: "a"\n' * 2000, "limit"),
        ("dice.rules", "dice d = 999d999", "limit"),
        ("kind.rules", "state s: 1-999999999", "limit"),
        ("number.rules", "rule r = " + "9" * 5000, "limit"),
        ("chain.rules", CHAIN, "limit"),
        ("fan.rules", FAN, "limit"),
        ("binary.rules", bytes(range(256)), "unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_limits(write, name, text, code):
    with pytest.raises(CheckError) as raised:
        rulesdsl.load(write(name, text))
    assert (code, name) in [(each.code, each.file) for each in raised.value.diagnostics]
