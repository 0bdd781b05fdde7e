"""The I/O shell around the rules in `beeuni._core`."""
