# The case with seed n is always the same, so ranges of seeds can run side by side.
TURNS ?= 100000
FIRST_SEED ?= 0

.PHONY: simulate
simulate: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python tests/simulation/simulate.py --turns $(TURNS) --first-seed $(FIRST_SEED) \
		$(if $(LAST_SEED),--last-seed $(LAST_SEED))

# After a change that is meant to alter what a caller is told. Read the diff: each line that changes needs a reason.
.PHONY: record-outcomes
record-outcomes: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python -m support.outcomes > tests/simulation/outcomes.txt
