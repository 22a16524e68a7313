# Checks the league's rules on every push. Keep it as .github/workflows/rules.yml.
name: rules
on: [push, pull_request]
permissions:
  contents: read
env:
  # Where to install rulesdsl from: git+ and its repository's address, or the path of a wheel.
  # Write it here, or set a repository variable of this name.
  RULESDSL: ${{ vars.RULESDSL }}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "${RULESDSL:?set RULESDSL at the top of this workflow}"
      - run: rulesdsl check --strict --format github .
      - run: rulesdsl test .
      - run: rulesdsl fmt --check .
