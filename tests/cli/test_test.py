"""`rulesdsl test`: what it says of each way that a test can fail."""


def test_a_failure_shows_values_and_trace(samples, transcript, snapshot):
    text = transcript("test failing.rules", status=1)
    assert text.endswith("0 passed, 19 failed\n")
    snapshot(text, "snapshots/test.txt")
