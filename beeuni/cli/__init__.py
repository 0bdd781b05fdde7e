"""The `beeuni` command, a thin layer over the public API. Needs the `cli` extra."""

import sys

from ._exits import CommandError, Exit, require_extra


def main() -> None:
    """Run the command on `sys.argv`, and exit with its status."""
    try:
        require_extra("cli", "cyclopts", "prompt_toolkit", "rich")
        from ._app import execute, prepare_process
    except CommandError as error:
        print(f"beeuni: {error}", file=sys.stderr)
        sys.exit(error.status)
    except KeyboardInterrupt:  # the imports take long enough for a Ctrl-C
        sys.exit(Exit.INTERRUPTED)
    prepare_process()
    sys.exit(execute(sys.argv[1:]))
