GIT_LFS := .tools/lfs/bin/git-lfs

test coverage test-uvloop: $(GIT_LFS)

$(GIT_LFS):
	@if command -v git-lfs >/dev/null; then :; \
	elif command -v $(MAMBA) >/dev/null; then \
		$(MAMBA) create --yes --quiet --prefix '$(abspath $(@D)/..)' --override-channels --channel conda-forge \
			git-lfs=3.7.1; \
	else echo "git-lfs and $(MAMBA) are missing, so the tests of Git LFS will be skipped."; fi
