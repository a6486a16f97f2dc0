#!/bin/bash
# Runs a command under mpirun on three hosts, which are network namespaces on a bridge. The second
# and third see an empty folder in place of the current one. Start it in namespaces of its own, so
# that everything it makes ends with it:
#     unshare --mount --net --pid --fork --kill-child --mount-proc three_hosts.sh COMMAND...
set -euo pipefail
self=$(realpath "$0")

# mpirun's way to another host: --enter HOST SHELL-WORDS...
if [[ $1 == --enter ]]; then
    exec ip netns exec "$2" unshare --uts --mount "$self" --inside "${@:2}"
elif [[ $1 == --inside ]]; then
    hostname "$2"
    if [[ $2 != 10.99.0.1 ]]; then
        mount -t tmpfs none "$HIDDEN"
        cd /
    fi
    exec sh -c "${*:3}"
fi

mount -t tmpfs none /run
ip link add hub type bridge
ip link set hub up
for i in 1 2 3; do
    host=10.99.0.$i
    ip netns add "$host"
    ip link add "port$i" type veth peer name eth0 netns "$host"
    ip link set "port$i" master hub up
    ip -n "$host" address add "$host/24" dev eth0
    ip -n "$host" link set eth0 up
    ip -n "$host" link set lo up
done

export HIDDEN=$PWD
exec ip netns exec 10.99.0.1 mpirun --allow-run-as-root --host 10.99.0.1,10.99.0.2,10.99.0.3 \
    --mca plm_rsh_agent "$self --enter" --mca plm_rsh_no_tree_spawn 1 --mca pml ob1 \
    --mca btl tcp,self --bind-to none "$@"
