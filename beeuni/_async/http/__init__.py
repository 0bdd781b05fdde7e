"""One request: its token, connection, time limit, size limit, retries and errors."""
