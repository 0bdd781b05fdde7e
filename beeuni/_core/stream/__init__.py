"""From the bytes of an event stream to typed events."""
