"""Plays many games while it kills the servers under them. The exit status is 1 on a violation."""

import asyncio
import sys
import tempfile

from tests.chaos.run import Run
from tests.crowd.figures import options_for
from tests.crowd.site import running

BOT_PACE = 0.3  # Long enough that a killed worker or broker takes waiting bots' tasks with it.
# The services go last: restarting a process would hide its failure to reconnect to them.
KILLS = ("web", "worker", "beat", "redis", "postgres", "serve", "serve", "serve")


def processes_of(site, mode):
    if mode == "embedded":
        return {"serve": site.runner}
    cluster = site.runner
    return {
        "web": cluster.webs[1],
        "worker": cluster.workers[0],
        "beat": cluster.beat,
        "redis": cluster.redis,
        "postgres": cluster.postgres,
    }


def main():
    parser = options_for(__doc__)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--kill", choices=dict.fromkeys(KILLS), nargs="+", default=KILLS)
    options = parser.parse_args()
    failed = False
    for mode in options.mode:
        print(f"## {mode.capitalize()}\n")
        with running(mode, CLUE_BOT_PACE=BOT_PACE) as site:
            processes = processes_of(site, mode)
            victims = [(name, processes[name]) for name in options.kill if name in processes]
            violations = asyncio.run(Run(site, options.tables).through(victims))
            if violations:
                failed = True
                with tempfile.NamedTemporaryFile("w", suffix=".log", delete=False) as kept:
                    kept.write(site.runner.log)
                print("", *violations, f"The servers' logs are in {kept.name}.", sep="\n")
        print()
    print("Violations were found." if failed else "No violations.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
