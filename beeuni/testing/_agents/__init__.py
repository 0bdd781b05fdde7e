"""The two agents. Both speak the REST dialect of OpenCode."""
