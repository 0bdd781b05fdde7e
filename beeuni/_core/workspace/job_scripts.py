"""The bash that runs a command in the sandbox as a job, apart from any request.

The exec route has no idempotency key, and its proxy may repeat a request or give up on it. So each job has a folder,
and only the request that creates the folder starts the command. Any request can then wait for the file `exit` there.

The scripts keep to bash 3.2 and the tools that macOS has too, since the local server runs them on the user's machine.
"""

# Runs `$BEEUNI_PROGRAM` in a process group of its own. Whoever writes a reason to `stop` has that group ended,
# with any group that one of its processes has begun, as `timeout` does.
RUNNER = r"""
job=$1 seconds=$2 kept_bytes=$3 most_kib=$4 folder=$5 program=$BEEUNI_PROGRAM
unset BEEUNI_PROGRAM
finish() { echo "$@" >"$job/ending" && mv "$job/ending" "$job/exit"; }
watch() {
  { sleep "$seconds" && echo timeout >"$job/stop"; } &
  until [ -s "$job/stop" ] || [ ! -d "$job" ]; do
    sleep 0.2
    [ -z "$(find "$job" -size "+${most_kib}k")" ] || echo output >"$job/stop"
  done
  : >"$job/stopping"
  groups="-$group $(ps -A -o pid= -o ppid= -o pgid= | awk -v root="$group" '
    $1 > 1 { parent[$1] = $2; group[$1] = $3 }
    END {
      for (pid in parent) {
        for (up = pid; up in parent && group[up] != root; up = parent[up]);
        if (up in parent && group[pid] != root && group[pid] > 1) print "-" group[pid]
      }
    }' | sort -u)"
  kill -TERM -- $groups
  for _ in {1..10}; do kill -0 -- $groups && sleep 0.1; done
  kill -KILL -- $groups
}
: >"$job/out" 2>"$job/err"
cd -- "$folder" || { finish no_folder 0 0; exit; }
# The command gets pipes, since `>/dev/stderr` would empty a file.
mkfifo "$job/1" "$job/2" || exit
{ cat "$job/1" >>"$job/out" & cat "$job/2" >>"$job/err"; wait; } &
copier=$!
set -m
eval "$program" >"$job/1" 2>"$job/2" &
group=$!
{ set +m; watch; } &
watcher=$!
wait "$group"
code=$? state=exited truncated=0
if [ -e "$job/stopping" ]; then wait "$watcher"; read -r state <"$job/stop"; fi
kill -KILL -- "-$watcher"
# What the command left running may hold the pipes open for good.
for _ in {1..100}; do kill -0 "$copier" || break; sleep 0.005; done
for stream in "$job/out" "$job/err"; do
  if (($(wc -c <"$stream") > kept_bytes)); then
    tail -c "$kept_bytes" "$stream" >"$job/end" && mv "$job/end" "$stream"
    truncated=1
  fi
done
finish "$state" "$code" "$truncated"
# A result must outlast every repeat of its request. An hour is ample.
((RANDOM % 32)) || find "${job%/*}" -maxdepth 2 -path '*/beeuni-job-*/exit' -mmin +60 |
  while read -r old; do rm -rf "${old%/exit}"; done
"""

# Unlike /tmp, /var/tmp outlasts a restart, after which a late repeat must still find the folder.
LOCATE = r"""
job=${TMPDIR:-/var/tmp}/beeuni-job-$id
"""

START = r"""
if mkdir -m 700 "$job"; then
  set -m
  "$BASH" -c "$runner" bash "$job" "$seconds" "$kept_bytes" "$most_kib" "$folder" </dev/null >/dev/null 2>&1 &
  echo $! >"$job/runner"
  set +m
fi
"""

# Creating the folder keeps a start that is still on its way from running.
CANCEL = r"""
mkdir -m 700 "$job" && exit
echo cancelled >"$job/stop"
"""

# A login profile may print anything, so the job's id marks where each stream's report begins.
WAIT = r"""
lives() { [ -d "$job" ] && { ! read -r pid <"$job/runner" || kill -0 "$pid"; } 2>/dev/null; }
SECONDS=0 pause=2
while [ ! -e "$job/exit" ] && ((SECONDS < hold)) && lives; do
  printf -v fraction %03d "$((pause < 100 ? (pause += pause / 2) : pause))"
  sleep "0.$fraction"
done
if lives; then state=running; else state=lost; fi
if read -r ending 2>/dev/null <"$job/exit"; then
  echo "$id $ending"; tail -c "$kept_bytes" "$job/out"
  echo "$id" >&2; tail -c "$kept_bytes" "$job/err" >&2
else
  echo "$id $state 0 0"
fi
"""

IS_RUNNING = "a beeuni job is running"
# After a restart another process may have a runner's id, so its arguments must name the job's folder.
FIND_RUNNING = rf"""
for job in "${{TMPDIR:-/var/tmp}}"/beeuni-job-*; do
  [ ! -e "$job/exit" ] && [ ! -s "$job/stop" ] && read -r pid <"$job/runner" || continue
  if {{ cat "/proc/$pid/cmdline" || ps -ww -o args= -p "$pid"; }} | grep -aqF "$job"; then echo {IS_RUNNING}; fi
done 2>/dev/null
"""
