"""Rules with no I/O, shared by both clients."""
