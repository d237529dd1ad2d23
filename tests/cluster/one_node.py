"""Run a command beside a real one-node SLURM: `python one_node.py COMMAND...`.

The cluster has its own network, mounts, processes and host name, and keeps its files in memory.
It cannot reach another cluster, and the kernel ends all of it when the command ends.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

NAME = "hubless-test"
INSIDE = "--inside-namespaces"
SCRATCH = Path("/run") / NAME
PACKAGE_OF = {
    **dict.fromkeys(["slurmctld", "slurmd", "sbatch"], "slurm-wlm"),
    "munged": "munge",
    "ip": "iproute2",
    "mount": "mount",
    "unshare": "util-linux",
}
SLURM_CONF = f"""\
ClusterName={NAME}
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={SCRATCH}/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={SCRATCH}/state
SlurmdSpoolDir={SCRATCH}/spool
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
AccountingStorageType=accounting_storage/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=32000
PartitionName=test Nodes=localhost Default=YES State=UP
"""


def enter_namespaces(command):
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    missing = sorted({PACKAGE_OF[program] for program in PACKAGE_OF if not shutil.which(program)})
    if missing:
        sys.exit(f"The cluster test needs these Debian packages: {' '.join(missing)}")
    if os.geteuid():
        sys.exit("The cluster test needs root, to make its namespaces: sudo make test-cluster")
    private = ["--net", "--mount", "--uts", "--ipc", "--pid", "--mount-proc", "--kill-child"]
    os.execvp("unshare", ["unshare", *private, sys.executable, __file__, INSIDE, *command])


def isolate():
    """Hide the host's SLURM config, sockets and variables, and keep caches off its disk."""
    for folder in ("/run", "/etc/slurm"):
        subprocess.run(["mount", "-n", "-t", "tmpfs", "-o", "mode=755", NAME, folder], check=True)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # With no address but 127.0.0.1, the C library resolves no IPv4 names for SLURM.
    subprocess.run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"], check=True)
    socket.sethostname("localhost")
    SCRATCH.mkdir(mode=0o755)
    for name in list(os.environ):
        if name.startswith(("SLURM", "SBATCH", "SRUN", "SQUEUE", "SCANCEL", "SINFO", "SNAKEMAKE")):
            del os.environ[name]
    folders = ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "NUMBA_CACHE_DIR"]
    os.environ.update(dict.fromkeys([*folders, "HYPOTHESIS_STORAGE_DIRECTORY"], str(SCRATCH)))
    os.environ.update(PYTHONDONTWRITEBYTECODE="1", no_proxy="127.0.0.1")


def start_daemons():
    Path("/etc/slurm/slurm.conf").write_text(SLURM_CONF)
    key = SCRATCH / "munge.key"
    key.touch(mode=0o600)
    key.write_bytes(os.urandom(128))
    files = [f"--{kind}-file={SCRATCH}/munge.{kind}" for kind in ("key", "pid", "seed")]
    start("munged", "--foreground", f"--socket={SCRATCH}/munge.socket", *files)
    wait_until((SCRATCH / "munge.socket").exists)
    start("slurmctld", "-D")
    start("slurmd", "-D")
    wait_until(lambda: subprocess.getoutput("sinfo --noheader --format=%T") == "idle")


def start(*command):
    with (SCRATCH / "daemons.log").open("a") as log:
        subprocess.Popen(command, stdout=log, stderr=log, cwd=SCRATCH)


def wait_until(ready):
    deadline = time.monotonic() + 60
    while not ready():
        if time.monotonic() > deadline:
            sys.exit(f"SLURM did not start:\n{(SCRATCH / 'daemons.log').read_text()}")
        time.sleep(0.2)


def run_as_init(command):
    """The command's exit status. Meanwhile reap the orphans, as process 1 must."""
    child = subprocess.Popen(command)
    while (ended := os.wait())[0] != child.pid:
        pass
    return os.waitstatus_to_exitcode(ended[1])


if __name__ == "__main__":
    if sys.argv[1] != INSIDE:
        enter_namespaces(sys.argv[1:])
    if os.getpid() != 1:
        sys.exit(f"{INSIDE} is not for the command line.")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit("Stopped."))
    isolate()
    start_daemons()
    sys.exit(run_as_init(sys.argv[2:]))
