"""Sets up git checkouts, and reads what is in them."""

import os
import subprocess

LINES = "".join(f"line {number}\n" for number in range(20))
ADD_SUBMODULE = """
git init -q ../library && echo 1 > ../library/util.py && git -C ../library add . && git -C ../library commit -qm One
git -c protocol.file.allow=always submodule -q add "$PWD/../library" vendor && git commit -qm Vendor
"""
SET_UP_SUBMODULES = "git -c protocol.file.allow=always submodule -q update --init"


def shell(folder, script):
    return subprocess.run(["bash", "-ec", script], cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def files_in(folder, *, with_git=False):
    """Each link's target, and each file's bytes with whether it is executable."""
    return {
        path.relative_to(folder).as_posix(): (
            os.readlink(path) if path.is_symlink() else (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        )
        for path in folder.rglob("*")
        if (path.is_symlink() or path.is_file()) and (with_git or ".git" not in path.relative_to(folder).parts)
    }


def state_of(folder):
    """What a developer sees of a checkout."""
    return shell(folder, "git --no-optional-locks status --porcelain -uall; git rev-parse HEAD; git diff --cached")
