"""The measures, by subject. Each takes a `harness.Bench`, and prints its rows."""
