#!/bin/bash
# Runs a command beside a real Slurm of one node, for the tests. It needs root. The daemons get a
# network and a process namespace of their own, so they reach nothing and end with the command.
#
#     scripts/one-node-slurm.sh fetch          unpacks Debian's packages in build/slurm, installing nothing
#     scripts/one-node-slurm.sh run COMMAND...  exits with 77 and a reason where it cannot run
set -eu

packages=${SLURM_PACKAGES:-$(realpath -m "$(dirname "$0")/../build/slurm")}
libraries=$packages/usr/lib/$(uname -m)-linux-gnu

cannot() {
    echo "$1" >&2
    exit 77
}

fetch() {
    mkdir -p "$packages/debs"
    cd "$packages/debs"
    apt-get download munge libmunge2 liblua5.1-0 slurm-wlm-basic-plugins slurm-client slurmctld slurmd
    for package in *.deb; do
        dpkg -x "$package" "$packages"
    done
}

configure() {
    cat <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
NodeName=$host NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=ALL Default=YES State=UP
SlurmUser=root
PluginDir=$libraries/slurm-wlm
# A job that is queued again waits until its credential has expired.
AuthInfo=socket=$state/munge,cred_expire=5
SchedulerParameters=sched_interval=1,batch_sched_delay=0
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
ProctrackType=proctrack/linuxproc
MailProg=/bin/true
StateSaveLocation=$state
SlurmdSpoolDir=$state
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
END
}

inside() {
    host=$(hostname -s) state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    export SLURM_CONF=$state/slurm.conf PATH=$packages/usr/bin:$packages/usr/sbin:$PATH
    export LD_LIBRARY_PATH=$libraries/slurm-wlm:$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_oob_tcp_if_include=lo
    configure >"$SLURM_CONF"
    echo CgroupPlugin=cgroup/v1 >"$state/cgroup.conf"
    # Slurm looks up addresses only on a host that has one besides 127.0.0.1.
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo
    mungekey --create --keyfile "$state/key"
    munged --force --socket "$state/munge" --key-file "$state/key" --pid-file "$state/munged.pid" \
        --seed-file "$state/seed" --log-file "$state/munged.log" 2>"$state/munged.err"
    slurmctld-wlm -c
    slurmd-wlm -c -d "$packages/usr/sbin/slurmstepd-wlm"
    for ((tries = 0; tries < 120; tries++)); do
        if [[ $(sinfo --noheader --format %T) == idle ]]; then
            "$@"
            exit
        fi
        sleep 0.5
    done
    tail "$state"/*.log >&2
    exit 1
}

isolate=(unshare --net --pid --fork --kill-child --mount-proc)
case ${1:-} in
fetch) fetch ;;
run)
    [[ -x $packages/usr/sbin/slurmctld-wlm ]] || cannot "no Slurm in $packages; run: $0 fetch"
    ! LD_LIBRARY_PATH=$libraries/slurm-wlm:$libraries ldd "$packages"/usr/sbin/{munged,slurm*-wlm} |
        grep 'not found' >&2 || cannot "Slurm lacks these libraries"
    "${isolate[@]}" ip link set lo up 2>/dev/null || cannot "no right to make namespaces, or no \`ip\`"
    exec "${isolate[@]}" "$0" inside "${@:2}"
    ;;
inside) inside "${@:2}" ;;
*) sed -n 's/^#     //p' "$0" >&2 && exit 2 ;;
esac
