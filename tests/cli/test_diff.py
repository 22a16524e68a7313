"""`rulesdsl diff`, as text and as Markdown."""


def test_text(samples, transcript, snapshot):
    text = transcript(
        "diff sandlot.rules --with jumpy",
        "diff sandlot.rules --with jumpy --chart steal first.sp=C",
    )
    snapshot(text, "snapshots/diff.txt")


def test_markdown(samples, transcript, snapshot):
    snapshot(
        transcript("diff sandlot.rules --with jumpy --markdown"), "snapshots/diff-markdown.txt"
    )
