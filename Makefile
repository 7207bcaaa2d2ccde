PYTHON ?= python3
# Inside the conda environment, use it: make test BIN="$CONDA_PREFIX/bin"
BIN ?= .venv/bin

.PHONY: setup lab demo sitio lint quick area test mutants bench

setup: $(BIN)/curso

.venv/bin/curso: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hace falta Python 3.11 o posterior.")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

lab: setup
	$(BIN)/curso abrir

demo: setup
	$(BIN)/curso demo

sitio: setup
	$(BIN)/curso sitio --servir

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/deno lint --quiet
	$(BIN)/deno fmt --check --quiet
	$(BIN)/deno check --quiet 'autograder/**/*.js'

quick: setup
	$(BIN)/pytest --quiet --numprocesses auto -m "not slow"

# One folder or file of tests, slow ones included: make area AREA=autograder/judge
area: setup
	$(BIN)/pytest --quiet --numprocesses auto --dist loadfile tests/$(AREA)

test: lint
	$(BIN)/curso construir --comprobar
	$(BIN)/pytest --quiet --numprocesses auto --dist loadfile --nbval --nbval-current-env tests solutions

mutants: setup
	$(BIN)/python -m tests.tools.mutation

bench: setup
	$(BIN)/python -m tests.tools.benchmark
