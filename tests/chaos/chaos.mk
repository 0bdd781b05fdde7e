.PHONY: chaos
chaos: $(VENV)/.dev $(OPENCODE)
	PYTHONPATH=tests $(BIN)/python tests/chaos/chaos.py $(ARGS)
