"""The two agents. Both serve OpenCode's REST routes."""
