test coverage test-uvloop: .tools/nginx

.tools/nginx:
	@if command -v nginx >/dev/null; then :; \
	elif command -v $(MAMBA) >/dev/null; then \
		$(MAMBA) create --yes --quiet --prefix '$(abspath $@)' --override-channels --channel conda-forge nginx; \
	else echo "nginx and $(MAMBA) are missing, so the tests behind nginx will be skipped."; fi
