"""The rules of one request: its settings, its errors, its retries and its secrets."""
