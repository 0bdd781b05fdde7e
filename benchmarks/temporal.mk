TEMPORAL := .tools/temporal/bin/temporal

.PHONY: temporal
temporal: .venv-temporal/.installed $(TEMPORAL)
	@.venv-temporal/bin/python examples/temporal/failover.py $(TEMPORAL)

.venv-temporal/.installed: pyproject.toml examples/temporal/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[testing]' \
		--requirement examples/temporal/requirements.txt
	@touch $@

$(TEMPORAL):
	$(MAMBA) create --yes --quiet --prefix '$(abspath $(@D)/..)' --override-channels --channel conda-forge \
		temporalio-cli=1.7.0
