.PHONY: bench-transfer

bench-transfer: $(VENV)/.dev
	$(BIN)/python benchmarks/transfer_memory.py
