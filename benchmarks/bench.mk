.PHONY: bench
bench: $(VENV)/.testing .venv-bare/.installed .venv-peers/.installed
	@$(BIN)/python benchmarks/bench.py $(ARGS)
	@$(if $(ARGS),,$(BIN)/python benchmarks/coding_job.py)
	@$(if $(ARGS),,$(BIN)/python benchmarks/checkout.py)

.PHONY: bench-coding
bench-coding: $(VENV)/.testing
	@$(BIN)/python benchmarks/coding_job.py
	@$(BIN)/python benchmarks/checkout.py

# httpx imports rich and click wherever it finds them, so the comparisons with it need a bare environment.
.venv-bare/.installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv-peers/.installed: pyproject.toml benchmarks/peers.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable . --requirement benchmarks/peers.txt
	@touch $@
