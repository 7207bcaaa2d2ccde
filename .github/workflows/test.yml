name: test

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make test

  # Wherever else the grader should work: the quick tests, and the slow ones that lean on the system.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.12", versions: constraints.txt }
          - { os: macos-latest, python: "3.12", versions: constraints.txt }
          - { os: ubuntu-latest, python: "3.15", versions: constraints.txt }
          - { os: ubuntu-latest, python: "3.11", versions: floors.txt }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Pin each dependency at the lowest version that pyproject.toml admits
        if: matrix.versions == 'floors.txt'
        run: sed -nE 's/^ +"([A-Za-z0-9-]+)>=([0-9]+\.[0-9a-z.]+).*/\1==\2/p' pyproject.toml > floors.txt
      - run: python -m pip install --constraint ${{ matrix.versions }} --editable '.[dev]'
      - run: curso demo
      - if: ${{ !cancelled() }}
        run: python -m pytest --quiet --numprocesses auto -m "not slow" tests
      - if: ${{ !cancelled() }}
        run: >-
          python -m pytest --quiet -m slow
          tests/autograder/judge/test_{portable,sandboxes}.py
          tests/autograder/cli/test_windows.py
          tests/autograder/build/test_{build,student_zip}.py
