"""`check`, `odds` and `diff`, held to a plain route on generated rules.

`generator` writes a small game with layers, from the `cast` of things that its plays can read.
`plain` plays every situation and roll of it through `RuleSet.roll`. `verdicts` says where the
product's answers differ from that. For a long run: `python -m agreement 20000`, in `tests/`.
"""
