name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  make:
    name: make ${{ matrix.targets }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - {python: "3.11", targets: lint lint-workflows check-generated docs check-package}
          - {python: "3.11", targets: test-lowest}
          - {python: "3.11", targets: test-3.11}
          - {python: "3.11", targets: test-uvloop}
          - {python: "3.12", targets: test-3.12}
          - {python: "3.13", targets: test-3.13}
          - {python: "3.14", targets: test-3.14}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v3
      # The runner's image brings npm.
      - run: make --keep-going ${{ matrix.targets }}

  # Commands and the real runtimes need a POSIX sandbox, so these run the client against the scripted agent.
  client:
    name: the client on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[test]"
      - run: python -m pytest -n 4 -k "not opencode" tests/turns tests/api/test_management.py tests/files/test_uploads.py
