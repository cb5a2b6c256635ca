# shellcheck shell=bash

stop_groups() {
    local pid
    for pid; do kill -- "-$pid" || true; done
}

# in_lanes COMMAND...: runs the commands at the same time, each split into words. The first prints as
# it goes, and each other when it ends. The first to fail stops the rest and ends the script.
in_lanes() (
    logs=$(mktemp -d)
    declare -A lanes=()
    trap 'rm -rf "$logs"; stop_groups "${!lanes[@]}"' EXIT
    # Job control gives each lane a process group, so that its compilers stop with it.
    set -m
    for command; do
        log=$logs/${#lanes[@]}
        touch "$log"
        if ((${#lanes[@]})); then $command &>"$log" </dev/null & else $command </dev/null & fi
        lanes[$!]=$log
    done
    set +m
    while ((${#lanes[@]})); do
        status=0
        wait -n -p ended || status=$?
        cat "${lanes[$ended]}"
        unset "lanes[$ended]"
        ((status == 0)) || exit "$status"
    done
)
