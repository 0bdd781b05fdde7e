"""Moves files in and out. The handles load these modules on first use."""
