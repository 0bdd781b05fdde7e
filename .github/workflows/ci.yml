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
    timeout-minutes: 20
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
      # The runner's image brings npm and conda.
      - run: make --keep-going MAMBA="$CONDA/bin/conda" ${{ matrix.targets }}
