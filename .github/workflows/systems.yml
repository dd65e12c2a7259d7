name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # Under CI=true, the tests that need GNU Go, KataGo or Debian's games would fail, not skip.
      - name: Engine tests and unit tests
        run: CI=false npm test -- pytest unit
      - name: Package
        if: ${{ !cancelled() }}
        run: npm run package
