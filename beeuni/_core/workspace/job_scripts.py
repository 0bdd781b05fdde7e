"""The bash that runs a command in the sandbox as a job, apart from any request.

The exec route has no idempotency key, and its proxy may repeat a request or give up on it. So each job has a folder,
and only the request that creates the folder starts the command. Any request can then wait there for its end.

The scripts keep to bash 3.2 and the tools that macOS has too, since the local server runs them on the user's machine.
"""

# A job's facts are the names of empty files, such as `exit=0`: these appear at once, and on a full disk too.
#
# Its folder is in the first of `places` that has room. People empty the temporary folder and `~/.cache`, and clean the
# workspace, so the first is none of those. It outlasts a restart, after which a late repeat must still find the folder.
# The last is in memory, so that a command can still run to clear a full disk.
COMMON = r"""
set +euCf +o pipefail
post() { echo -n >"$job/$1=$2"; }
look() { for value in "$job/$1="*; do [ -e "$value" ] && value=${value##*=} && return; done; value=; return 1; }
workspace=${BEEUNI_WORKSPACE:-/workspace}
places=(/var/tmp /dev/shm)
if [ -n "$BEEUNI_JOBS" ]; then
  places=("$BEEUNI_JOBS" /dev/shm)
elif [ -w "$HOME" ] && [ ! "$HOME" -ef "$workspace" ]; then
  places=("$HOME/.local/state/beeuni" "${places[@]}")
fi
"""

# Whoever posts a reason to `stop` has the command's process group ended, with any group that one of its processes has
# begun, as `timeout` does.
WATCH = r"""
watch() {
  trap '' TERM
  { sleep "$seconds" || until ((SECONDS > ${seconds%.*})); do sleep 1; done; post stop timeout; } &
  until look stop || [ ! -d "$job" ]; do sleep 0.2; done
  post stopping "$value"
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
"""

# Counts a stream, and holds its end in memory until it closes. So output neither fills the disk nor needs it, but for
# a live job's copy. The stream's file has held some room since the start, which it gives up just in time.
#
# People run `pkill cat` or `pkill tail`, so these programs ignore SIGTERM. After a SIGKILL the stream is `cut`.
KEEP = r"""
# Passes on the stream at descriptor $2 until SIGUSR1. What comes later is read and dropped, so that no writer blocks.
relay() {
  trap '' TERM
  cat <&"$2" &
  trap "kill -KILL $!; is_over=yes" USR1
  wait $! && return
  [ -n "$is_over" ] || post "$1.cut" yes
  cat <&"$2" >/dev/null &
}
count() {
  total=$(set -o pipefail; head -c "$((most_bytes + 1))" | wc -c) || post "$1.cut" yes
  post "$1.total" "$((total))"
  ((total <= most_bytes)) || post stop output
}
copy() {
  # If this fails, as on a full disk, the rest is still counted and the command does not block.
  tee /dev/fd/3 ${live:+"$job/$1.live"} || { rm -f "$job/$1.live"; cat >&3; }
  : >"$job/$1"
}
keep() { trap '' TERM; { copy "$1" | tail -c "$kept_bytes" >>"$job/$1"; } 3>&1 | count "$1"; }
"""

# Runs `$BEEUNI_PROGRAM` in a process group of its own.
RUN = r"""
job=$1 seconds=$2 kept_bytes=$3 most_bytes=$4 folder=$5 live=$6 input_file=$7 program=$BEEUNI_PROGRAM
if [ -n "$input_file" ]; then
  exec <"$input_file" || exit
  rm -rf "${input_file%/*}"
elif [ -n "$BEEUNI_STDIN" ]; then
  exec < <(printf %s "$BEEUNI_STDIN" | base64 -d)
fi
unset BEEUNI_PROGRAM BEEUNI_STDIN BEEUNI_JOBS BEEUNI_WORKSPACE
cd -- "$folder" || { post exit no_folder.0; exit; }
mkfifo "$job/1" "$job/2" || exit
set -m
eval "$program" >"$job/1" 2>"$job/2" &
group=$!
exec </dev/null
{ set +m; watch; } &
watcher=$!
# With job control, `wait` would take a pause for the end.
set +m
exec 4<"$job/1" 5<"$job/2"
relay out 4 | keep out &
keepers=$! readers=$(jobs -p %+)
relay err 5 | keep err &
keepers="$keepers $!" readers="$readers $(jobs -p %+)"

wait "$group"
code=$? state=exited
if look stopping; then state=$value; wait "$watcher"; fi
kill -KILL -- "-$watcher"
# What the command left running may hold the pipes open for good.
for _ in {1..100}; do kill -0 $readers || break; sleep 0.005; done
kill -USR1 $readers
wait $keepers
[ ! -e "$job/stop=output" ] || state=output
post exit "$state.$code"

# A result must outlast every repeat of its request, for which an hour is ample. No job runs for 25 hours.
for place in "${places[@]}"; do
  find "$place"/beeuni-job-* \( -name 'exit=*' -mmin +60 -o -name 'runner=*' -mmin +1500 \) -user "$UID"
done | while read -r old; do rm -rf "${old%/*}"; done
"""

RUNNER = COMMON + WATCH + KEEP + RUN

# `claim` succeeds for the one request that creates the job's folder.
LOCATE = r"""
locate() {
  for place in "${places[@]}"; do
    job=$place/beeuni-job-$id
    [ ! -d "$job" ] || return 0
  done
  return 1
}
claim() {
  locate && return 1
  for place in "${places[@]}"; do
    job=$place/beeuni-job-$id
    if { [ -d "$place" ] || mkdir -p "$place"; } && mkdir -m 700 "$job"; then
      printf %32768s >"$job/out" && printf %32768s >"$job/err" && return
      rm -rf "$job"
    elif [ -d "$job" ]; then
      return 1
    fi
  done 2>/dev/null
  echo "<$id> no_room 0"
  exit
}
"""

# The request sets `OLDPWD` to nothing, so it has a value only if the login profile has left the workspace.
START = r"""
[ -z "$OLDPWD" ] || cd -- "$workspace" || exit
if claim; then
  set -m
  "$BASH" -c "$runner" bash "$job" "$seconds" "$kept_bytes" "$most_bytes" "$folder" "$live" "$input_file" \
    </dev/null >/dev/null 2>&1 &
  post runner $!
  set +m
fi
"""

# Creating the folder keeps a start that is still on its way from running.
CANCEL = r"""
if claim; then post exit cancelled.0; else post stop cancelled; fi
"""

# Holds the request until there is something to tell. For a live job that is also new output, once a second has passed.
# `job_output` describes the report.
WAIT = r"""
locate
lives() { [ -d "$job" ] && { ! look runner || kill -0 "$value"; } 2>/dev/null; }
measure() { size=0; [ ! -s "$1" ] || size=$(($(wc -c 2>/dev/null <"$1"))); }
is_behind_by() {
  [ -n "$live" ] || return
  measure "$job/out.live"; ((size - out_seen > $1)) && return
  measure "$job/err.live"; ((size - err_seen > $1))
}
find_state() {
  if lives; then state=running; else state=lost; fi
  code=0
  look exit || return 0
  state=${value%.*} code=${value#*.}
  if is_behind_by "$kept_bytes"; then state=catching_up; fi
}
show_new() {
  measure "$job/$1.live"
  start=$((size - $2 > most_behind ? size - most_behind : $2))
  printf '<%s> %s 0 0\n<%s>' "$id" "$start" "$id"
  ((size <= start)) || tail -c "+$((start + 1))" "$job/$1.live" 2>/dev/null | head -c "$chunk_bytes" | base64
}
show_kept() {
  look "$1.total"
  total=${value:-0} size=0
  ((total == 0)) || measure "$job/$1"
  start=$((total > kept_bytes ? total - kept_bytes : 0))
  seen=$(($2 > start ? $2 - start : 0))
  # Nobody has counted what a cut stream lacks, so it is taken for one byte.
  ! look "$1.cut" || total=$((total + 1))
  printf '<%s> %s %s %s\n' "$id" "$start" "$size" "$total"
  ((seen == 0)) || head -c "$seen" "$job/$1"
  printf '<%s>' "$id"
  ((size <= seen)) || tail -c "+$((seen + 1))" "$job/$1"
}

SECONDS=0 pause=2 waited=0
while find_state; [[ $state = running || $state = catching_up ]] && ((SECONDS < hold)); do
  ((waited >= live_ms || SECONDS > 1)) && is_behind_by 0 && break
  printf -v fraction %03d "$((pause < 100 ? (pause += pause / 2) : pause))"
  sleep "0.$fraction"
  waited=$((waited + pause))
done
trap '' TERM
echo "<$id> $state $code"
case $state in
  running | catching_up | lost) show=show_new ;;
  *) show=show_kept; [ ! -e "$job/out.live" ] && [ ! -e "$job/err.live" ] || rm -f "$job"/*.live ;;
esac
$show out "$out_seen"
$show err "$err_seen" >&2
"""

IS_RUNNING = "a beeuni job is running"
# After a restart another process may have a runner's id, so its arguments must name the job's folder.
FIND_RUNNING = rf"""{COMMON}
for place in "${{places[@]}}"; do
  for job in "$place"/beeuni-job-*; do
    ! look exit && ! look stop && look runner || continue
    if {{ cat "/proc/$value/cmdline" || ps -ww -o args= -p "$value"; }} | grep -aqF "$job"; then echo {IS_RUNNING}; fi
  done
done 2>/dev/null
"""
