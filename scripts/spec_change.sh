#!/usr/bin/env bash
# Run by `make spec-change`, after `make generate`. Leaves a patch and a report in build/spec-change/.
# It writes both even if the tests fail, as mending them starts from the regenerated client.
set -euo pipefail
out=build/spec-change
mkdir -p "$out"

# A copy of the index takes in new files, and leaves yours alone.
cp "$(git rev-parse --git-path index)" "$out/index"
GIT_INDEX_FILE="$PWD/$out/index" git add --all beeuni_client beeuni/_sync
GIT_INDEX_FILE="$PWD/$out/index" git diff-index --cached --patch --binary HEAD -- beeuni_client beeuni/_sync > "$out/regenerated.patch"
rm "$out/index"

# A break may be meant, so it is reported and does not fail the job.
api=$("$MAKE" --silent check-api) || [ -n "$api" ]
verdict=pass
"$MAKE" --keep-going lint test || verdict=fail

tee "$out/report.md" <<REPORT
The clients, regenerated from $(git rev-parse --short HEAD). Lint and tests **$verdict** with them.

What they break in the public API, and what is new:

\`\`\`text
$api
\`\`\`
REPORT
[ "$verdict" = pass ]
