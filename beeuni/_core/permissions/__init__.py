"""Which of the agent's commands and edits a `Policy` approves."""
