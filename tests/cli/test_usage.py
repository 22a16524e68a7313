"""Wrong usage and bad input give a message and status 2."""

import pytest
from scenes import ROOT

STEAL = ("roll", "statis-pro", "steal_second")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((*STEAL, "first.sp=Q"), "give it A, B, C, D or E"),
        ((*STEAL, "first=yes", "--dice", "16"), "add first.sp=A"),
        ((*STEAL, "first=yes", "--dice", "19"), "last digit is 1 to 8"),
        ((*STEAL,), "there is no runner on first"),
        ((*STEAL, "first.sp", "B"), "KEY=VALUE"),
        ((*STEAL, "outs.sp=B"), "has no ratings"),
        ((*STEAL, "--state", "nowhere.yaml"), "cannot read nowhere.yaml"),
        ((*STEAL, "--with", "second-editon"), "did you mean `second-edition`"),
        (("roll", "statis-pro", "left_right"), "--with left-right"),
        (("roll", "statis"), "did you mean `statis-pro`"),
        (("roll", "statis-pro"), "name a chart"),
        (("odds", "statis-pro", "triple", "--by", "first.spd"), "did you mean `first.sp`"),
        (("rol",), "did you mean `roll`"),
        (("check", "nowhere"), "no file or folder"),
        (("test", ROOT / ".ci"), "there are no rules"),
        (("fmt", "--check", ROOT / ".ci"), "no .rules files"),
        (("odds", "statis-pro", "triple", "--of", "out"), "goes with --by"),
        (("diff", "replay", "--seed", "1"), "go with --games"),
        (("game", "statis-pro", "SLN", "KCA", "margin=9"), "no setting `margin`"),
        (("diff", "replay"), "nothing to compare"),
    ],
)
def test_bad_input_is_status_2(cli, words, message):
    result = cli(*words, status=2)
    assert message in result.stderr
    assert not result.stdout
