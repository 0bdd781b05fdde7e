"""The control plane and the proxy. It shares no wire code with the client, so that each checks the other."""
