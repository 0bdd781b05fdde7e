"""The primitives that differ between asyncio (`tasks`) and blocking code (`threads`).

The two modules have the same names. They are apart so that a blocking script never imports asyncio.
"""
