"""The rules of a session's boot, listing, scope and previews."""
