"""The primitives that differ between asyncio (`tasks`, `task_io`) and blocking code (`threads`, `thread_io`).

The two sides have the same names. They are apart so that a blocking script never imports asyncio.
"""
