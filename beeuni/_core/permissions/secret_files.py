"""The `.env` files. OpenCode asks about them by default, although it reads all others unasked."""

import posixpath
import re
from fnmatch import fnmatchcase
from urllib.parse import unquote

SECRET_FILE = re.compile(r"\.env(?:\..*|\*)?(?<!\.env\.example)$", re.IGNORECASE | re.DOTALL)
USUAL_NAMES = (".env", ".env.local", ".env.development", ".env.production", ".env.staging", ".env.test")
BRACES = re.compile(r"\{([^{}]*)\}")
LONGEST_GLOB = MOST_EXPANSIONS = 1024


def is_secret_file(path: str) -> bool:
    # pi trims a path, and reads file URLs.
    return SECRET_FILE.search(posixpath.normpath(unquote(path).strip())) is not None


def selects_secret_file(glob: str) -> bool:
    """Whether a search with this glob may show one. ripgrep searches what a glob matches, even if git ignores it."""
    if len(glob) > LONGEST_GLOB:
        return True
    pending = [glob.replace("\\", "").replace("[^", "[!")]
    for _ in range(MOST_EXPANSIONS):
        pattern = pending.pop()
        if braces := BRACES.search(pattern):
            pending += (pattern[: braces.start()] + each + pattern[braces.end() :] for each in braces[1].split(","))
        elif is_secret_file(pattern) or _matches_usual_name(posixpath.basename(pattern.strip())):
            return True
        if not pending:
            return False
    return True


def _matches_usual_name(pattern: str) -> bool:
    return any(fnmatchcase(name, pattern) for name in USUAL_NAMES)
