# Checks the league's rules on every push, sums up a pull request's changes for the vote, and can
# publish the league's site. Keep it as .github/workflows/rules.yml.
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
      - name: Fetch the rules as they stand
        if: github.event_name == 'pull_request'
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .before
      # A game that has no rules for whole games gets the diff without its worth.
      - name: Say what the change does
        if: hashFiles('.before/league.yaml') != ''
        run: |
          compare() { rulesdsl diff .before/league.yaml league.yaml --markdown "$@" > "$GITHUB_STEP_SUMMARY"; }
          compare --worth --seed 1 || compare
  # To publish the league's site, set the source of the repository's Pages to GitHub Actions, and
  # give it a variable called SITE with the value yes.
  site:
    needs: check
    if: vars.SITE == 'yes' && github.event_name == 'push' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "$RULESDSL"
      - run: rulesdsl site league.yaml -o "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: publish
        uses: actions/deploy-pages@v5
