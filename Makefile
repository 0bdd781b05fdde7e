# Every target sets up what it needs. PYTHON picks the interpreter for the virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OPENCODE := .tools/node_modules/.bin/opencode
PI := .tools/pi/node_modules/.bin/pi
LINTERS := .tools/linters/bin
# Installs actionlint and shellcheck from conda-forge. mamba and conda work too.
MAMBA ?= micromamba
# The git ref that check-api and spec-change compare the working tree with.
BASE ?= HEAD
VERSION_TESTS := test-3.11 test-3.12 test-3.13 test-3.14

.PHONY: demo test coverage $(VERSION_TESTS) test-uvloop test-lowest lint lint-workflows format docs dist check-package
.PHONY: generate check-generated check-api spec-change push-regenerated

demo: $(VENV)/.testing
	@$(BIN)/python examples/demo.py

# The real OpenCode is slow, so its turns run on the blocking client here, and on the async one in test-uvloop.
test: $(VENV)/.dev $(OPENCODE) $(PI)
	$(BIN)/pytest -n 4 -m 'not async_on_opencode' $(ARGS)

coverage: $(VENV)/.dev $(OPENCODE) $(PI)
	$(BIN)/pytest -n 4 --cov $(ARGS)

test-uvloop: $(VENV)/.dev $(OPENCODE) $(PI)
	$(BIN)/pytest -n 4 --loop uvloop -k async $(ARGS)

# Each needs its interpreter, such as python3.12, on PATH.
$(VERSION_TESTS): test-%:
	$(MAKE) test PYTHON=python$* VENV=.venv-$*

# The MCP library, the example service and the newest names of span attributes ask for more than those versions. The
# packaging tests need the tools of `dev`. And the oldest Starlette leaves the file of a broken upload unclosed.
test-lowest: $(OPENCODE) $(PI)
	mkdir -p build
	$(PYTHON) scripts/lowest_versions.py > build/lowest.txt
	$(MAKE) .venv-lowest/.test VENV=.venv-lowest PIP_ARGS='--constraint build/lowest.txt'
	.venv-lowest/bin/pytest -n 4 -m 'not async_on_opencode' --ignore tests/cli/test_mcp.py --ignore tests/packaging \
		-k 'not (test_service_example or service.py or nobodys_text)' -W 'ignore:Exception ignored in' $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/pyright --pythonpath $(BIN)/python tests/typing

lint-workflows: $(LINTERS)/actionlint
	$(LINTERS)/actionlint -shellcheck $(LINTERS)/shellcheck .github/workflows/*.yml
	$(LINTERS)/shellcheck .ci/run scripts/*.sh

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# With ruff on PATH, long signatures are wrapped.
docs: $(VENV)/.dev
	PATH="$(abspath $(BIN)):$$PATH" NO_MKDOCS_2_WARNING=1 mkdocs build --strict

dist: $(VENV)/.dev
	$(BIN)/python -m build

check-package: $(VENV)/.dev
	$(BIN)/pytest tests/packaging/check_installs.py

generate: $(VENV)/.generate
	$(BIN)/python generator/generate.py

check-generated: $(VENV)/.generate
	$(BIN)/python generator/generate.py --check

check-api: $(VENV)/.dev
	@$(BIN)/python scripts/check_api.py '$(BASE)'

spec-change: generate
	MAKE='$(MAKE)' scripts/spec_change.sh

# Installs nothing, as it runs where there is a right to push.
push-regenerated:
	scripts/push_regenerated.sh

-include benchmarks/*.mk tests/*/*.mk

# One stamp for each extra in pyproject.toml.
.PRECIOUS: $(VENV)/.%
$(VENV)/.%: pyproject.toml
	@echo "Installing beeuni[$*] into $(VENV)" >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check $(PIP_ARGS) --editable '.[$*]'
	@touch $@

# npm 12 runs no install script. So none is run on any npm, but for the one that puts each program in place.
NPM_INSTALL := npm install --ignore-scripts --no-save --no-package-lock --no-audit --no-fund --loglevel=error

$(OPENCODE):
	@if command -v npm >/dev/null; then \
		$(NPM_INSTALL) --prefix .tools opencode-ai@1.19.5 && \
		cd .tools/node_modules/opencode-ai && node postinstall.mjs; \
	else echo "npm is missing, so the tests on the real OpenCode will be skipped."; fi

# pi needs Node 22, so it gets one of its own.
$(PI):
	@if command -v npm >/dev/null; then \
		$(NPM_INSTALL) --prefix .tools/pi node@22.24.0 @earendil-works/pi-coding-agent@1.11.0 && \
		cd .tools/pi/node_modules/node && node installArchSpecificPackage; \
	else echo "npm is missing, so the tests on the real pi will be skipped."; fi

$(LINTERS)/actionlint:
	$(MAMBA) create --yes --quiet --prefix '$(abspath $(LINTERS)/..)' --override-channels --channel conda-forge \
		actionlint=1.7.12 shellcheck
