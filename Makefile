# Every target sets up what it needs. PYTHON picks the interpreter for the virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OPENCODE := .tools/node_modules/.bin/opencode

.PHONY: demo test lint format generate check-generated

demo: $(VENV)/.testing
	@$(BIN)/python examples/demo.py

test: $(VENV)/.dev $(OPENCODE)
	$(BIN)/pytest -n 3 $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pyright --pythonpath $(BIN)/python tests/typing

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

generate: $(VENV)/.generate
	$(BIN)/python generator/generate.py

check-generated: $(VENV)/.generate
	$(BIN)/python generator/generate.py --check

-include benchmarks/*.mk tests/*/*.mk

# One stamp for each extra in pyproject.toml.
.PRECIOUS: $(VENV)/.%
$(VENV)/.%: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

$(OPENCODE):
	@if command -v npm >/dev/null; then \
		npm install --prefix .tools --no-save --no-package-lock --no-audit --no-fund opencode-ai@1.19.5; \
	else echo "npm is missing, so the tests on the real OpenCode will be skipped."; fi
