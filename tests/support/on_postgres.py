"""Runs pytest with a PostgreSQL server of its own: scripts/test --postgres."""

import os
import subprocess
import sys

from benchmarks.servers import postgres

if __name__ == "__main__":
    with postgres() as server:
        env = {**os.environ, "TEST_POSTGRES_URL": server.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
