"""One turn, from submitting the prompt to its answer or error."""
