# The case with seed n is always the same, so ranges of seeds can run side by side.
TURNS ?= 100000
FIRST_SEED ?= 0

.PHONY: simulate
simulate: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python tests/simulation/simulate.py --turns $(TURNS) --first-seed $(FIRST_SEED) \
		$(if $(LAST_SEED),--last-seed $(LAST_SEED))
