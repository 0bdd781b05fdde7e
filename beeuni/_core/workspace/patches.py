"""Reads the header of one file's patch. No line of a patch's body can pass for one: each starts with a sign."""

import re

from attrs import frozen

LFS_POINTER = re.compile(rb"version https://git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n")


@frozen
class Header:
    """A blob's id may be cut short, and is None if the file's bytes stay the same."""

    old_id: str | None
    new_id: str | None
    removed_mode: str | None
    """The mode of the file that goes, if it is deleted, or if it becomes a link or stops being one."""
    new_mode: str | None
    """None if the mode stays."""


def header(patch: str) -> Header:
    # A file that became a link, or the reverse, has two patches: one deletes it, and one adds it.
    ids = re.findall(r"\nindex (\w+)\.\.(\w+)", patch)
    removed = re.search(r"\ndeleted file mode (\d+)\n", patch)
    new = re.search(r"\nnew (?:file )?mode (\d+)\n", patch)
    return Header(
        old_id=ids[0][0] if ids else None,
        new_id=ids[-1][1] if ids else None,
        removed_mode=removed[1] if removed else None,
        new_mode=new[1] if new else None,
    )


def has_submodule(patch: str) -> bool:
    return " 160000\n" in patch and bool(re.search(r"^(\w+ file mode|index \S+) 160000$", patch, re.MULTILINE))


def is_unicode(text: str) -> bool:
    """Whether text that was decoded with `surrogateescape` was all UTF-8."""
    return text.isascii() or not re.search("[\udc80-\udcff]", text)
