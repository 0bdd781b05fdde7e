name: Spec change

on:
  push:
    branches-ignore: ["regenerated/**"]
    paths: [openapi.yaml, "generator/**"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: spec-change-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Runs the generator and the tests, and so other people's packages. It can only read.
  regenerate:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
    outputs:
      stale: ${{ steps.result.outputs.stale }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - name: Regenerate, compare the API and test
        env:
          BEFORE: ${{ github.event.before }}
        # A new branch or a forced push has no earlier commit to compare with.
        run: make spec-change BASE="$(git rev-parse --quiet --verify "$BEFORE^{commit}" || echo HEAD)"
      - id: result
        if: ${{ !cancelled() && hashFiles('build/spec-change/report.md') != '' }}
        run: |
          cat build/spec-change/report.md >> "$GITHUB_STEP_SUMMARY"
          if [ -s build/spec-change/regenerated.patch ]; then echo stale=true >> "$GITHUB_OUTPUT"; fi
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.result.outputs.stale }}
        with:
          name: spec-change
          path: build/spec-change

  # May write, and so installs nothing.
  offer:
    needs: regenerate
    if: ${{ !cancelled() && needs.regenerate.outputs.stale }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: spec-change
          path: build/spec-change
      - name: Push the regenerated clients
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          make push-regenerated
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          head="regenerated/$GITHUB_REF_NAME"
          report=build/spec-change/report.md
          if [ "$(gh pr list --head "$head" --json number --jq length)" = 0 ]; then
            gh pr create --base "$GITHUB_REF_NAME" --head "$head" --title "Regenerate the clients" --body-file "$report"
          else
            gh pr edit "$head" --body-file "$report"
          fi
