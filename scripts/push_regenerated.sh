#!/usr/bin/env bash
# Commits the patch of `make spec-change` on top of HEAD, and pushes it to origin as regenerated/<this branch>.
# Your branch, index and files stay as they are.
set -euo pipefail
out=build/spec-change
if [ ! -f "$out/report.md" ]; then
  echo "There is no patch in $out: run \`make spec-change\` first." >&2
  exit 1
fi
if [ ! -s "$out/regenerated.patch" ]; then
  echo "The committed clients are up to date."
  exit 0
fi

branch="regenerated/$(git symbolic-ref --short HEAD)"
export GIT_INDEX_FILE="$PWD/$out/index"
git read-tree HEAD
# The patch comes from a job that ran other people's packages, so it may touch the generated trees only.
git apply --cached "$out/regenerated.patch"
if ! git diff-index --cached --quiet HEAD -- . ':!beeuni_client' ':!beeuni/_sync'; then
  echo "The patch changes files that are not generated." >&2
  exit 1
fi
commit=$(git commit-tree "$(git write-tree)" -p HEAD -m "Regenerate the clients" -m "$(cat "$out/report.md")")
git push --force origin "$commit:refs/heads/$branch"
