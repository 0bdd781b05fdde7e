"""Local files. All of this blocks, so the async client calls it through `offload`."""
