name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # A fixed version, because each new clippy brings new warnings.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - uses: actions/cache@v5
        with:
          path: ~/.cache/policygraph/tools
          key: test-tools-${{ runner.os }}-${{ hashFiles('Cargo.*', '.cargo/**', 'src/**', 'layouts/**', 'scripts/**') }}
          restore-keys: test-tools-${{ runner.os }}-
      # The tests that need the reference data say that they are skipped.
      - run: npm test
