"""Spans for turns, boots and uploads."""
