"""The bash that writes a session's diff. It has the functions of `snapshot`, and `diff` reads what it writes."""

# Finds the tree to compare with. `$shared` is one whose files the user's own repository can be taken to have.
FIND_START = r"""
enter "$repository" || exit 90
mkdir "$scratch/result"
if [ -n "$base" ]; then
  # In the sandbox a plain HEAD is the session's own branch, and no base.
  from=$(git merge-base HEAD "refs/remotes/origin/$base" ||
    { [ "$base" != HEAD ] && git merge-base --end-of-options HEAD "$base"; }) || exit 91
  shared=$from
else
  if [ -n "$since" ]; then
    from=$(git rev-parse -q --verify "refs/beeuni/checkpoints/$since:work") || exit 93
    git cat-file blob "$since:odd" >"$scratch/result/odd-before"
  else
    from=$(git rev-parse -q --verify HEAD || empty_tree)
  fi
  shared=$(git rev-parse -q --verify refs/beeuni/uploaded-head ||
    git merge-base HEAD refs/remotes/origin/HEAD 2>/dev/null || empty_tree)
fi
"""

# Stages into a store of its own, so that the repository stays as it is. Sizes are checked before any file is read.
STAGE_WORK = r"""
size_of() {
  records "$@" | { xargs -0 ls -ldnq -- 2>/dev/null || :; } | awk '/^-/ { n += $5 } END { printf "%.0f", n }'
}
size_before() {
  printf '%s\n' "${@/#/$from:}" | git cat-file --batch-check='%(objectsize)' |
    awk '/^[0-9]+$/ { n += $1 } END { printf "%.0f", n }'
}
is_too_large() {
  local size=$(size_of "${changed[@]}")
  ((size > most_bytes)) && ((size - $(size_before "${changed[@]}") > most_bytes))
}
compare() { git diff-index --cached --no-renames --ignore-submodules=none "$@" "$from" -- "${pathspec[@]}"; }
is_behind_link() { [[ $1 = */* ]] && { [ -L "${1%/*}" ] || is_behind_link "${1%/*}"; }; }

objects=$(git rev-parse --git-path objects)
mkdir -p "$scratch/objects/info"
(cd "$objects" && pwd) >"$scratch/objects/info/alternates"
export GIT_OBJECT_DIRECTORY=$scratch/objects
settings+=(-c core.looseCompression=0)
find_changes
! is_too_large || exit 92
stage_changes

# A file that the checkpoint has, and that git has begun to ignore, is not deleted.
if [ -n "$since" ]; then
  changed=()
  compare -z --name-only --diff-filter=D >"$scratch/list"
  while IFS= read -r -d '' path; do
    if [ -f "$path" -o -L "$path" ] && ! is_behind_link "$path"; then changed+=("$path"); fi
  done <"$scratch/list"
  ! is_too_large || exit 92
  stage_changes
fi

compare >"$scratch/pairs"
awk '{ print $3; print $4 }' "$scratch/pairs" | git cat-file --batch-check='%(objectsize)' | awk -v most="$most_bytes" '
  { size = /^[0-9]+$/ ? $1 : 0 }
  NR % 2 { old = size; next }
  { total += size > old ? size - old : old - size }
  END { exit total > most }' || exit 92
"""

WRITE_RESULT = r"""
failed=
mv "$scratch/odd" "$scratch/result/odd"

# The earlier text of each changed file that the user's repository may lack, for a merge.
if [ "$shared" != "$from" ]; then
  git diff-tree -r --no-renames "$shared" "$from" |
    awk -v pairs="$scratch/pairs" '
      BEGIN { while ((getline <pairs) > 0) if ($5 == "M" && $1 ~ /^:100/ && $3 != $4) wanted[$3] }
      $4 in wanted { print $4, substr($0, index($0, "\t") + 1) }' |
    git cat-file --batch='%(objectsize) %(rest)' >"$scratch/result/originals"
fi

# The bytes on disk of each file that git stores in another form: for LFS, or for a filter that was not run.
filtered=()
compare -z --name-only --diff-filter=d | git check-attr -z --stdin filter >"$scratch/list"
while IFS= read -r -d '' path && read -r -d '' _ && IFS= read -r -d '' filter; do
  if [[ $filter = lfs || ${settings[*]} = *"=filter.$filter."* ]] && [ -f "$path" ] && [ ! -L "$path" ]; then
    ln -s "$PWD/$path" "$scratch/result/content-${#filtered[@]}"
    filtered+=("$path")
  fi
done <"$scratch/list"
records "${filtered[@]}" >"$scratch/result/filtered"
size=$(size_of "${filtered[@]}")
((size <= most_bytes)) || exit 92

if [ -n "$as_binary" ]; then
  # Only a repository's own `info/attributes` outranks a `.gitattributes`.
  format=$(git rev-parse --show-object-format)
  env -u GIT_DIR -u GIT_WORK_TREE -u GIT_OBJECT_DIRECTORY \
    git init -q --bare --template= "--object-format=$format" "$scratch/git"
  mkdir "$scratch/git/info"
  echo '* -diff' >"$scratch/git/info/attributes"
  export GIT_DIR=$scratch/git
fi
compare -z --raw --numstat --binary |
  head -c "$((most_bytes + 1))" >"$scratch/result/changes" || failed=yes
size=$((size + $(wc -c <"$scratch/result/changes")))
((size <= most_bytes)) || exit 92
[ -z "$failed" ] || exit 1

if ((size <= most_compressed)); then pack='gzip -1'; else pack=cat; fi
COPYFILE_DISABLE=1 tar -chf - -C "$scratch/result" . | $pack >"$scratch/output"
"""

SCRIPT = FIND_START + STAGE_WORK + WRITE_RESULT
