"""The time to the optimal Secret Word tree from SALET, beside Doddle's, as whole processes.

    uv venv ../doddle && uv pip install --python ../doddle/bin/python doddle==1.6 'numpy<2'
    python -m benchmarks.solver_doddle ANSWERS GUESSES ../doddle/bin/python

Doddle carries its own copy of the reference lists.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks import solver_words

OPTIMUM = "Total: 7920"
DODDLE = "from doddle import Doddle; print(Doddle().tree_search('SALET'))"


def timed(command: list[str], environment: dict[str, str], cap: float) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=cap)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return time.perf_counter() - started, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    solver_words.add_reference_lists(parser)
    parser.add_argument("python", help="the Python of an environment that has Doddle")
    parser.add_argument("--ratio", type=float, default=110, help="stop Doddle at this multiple")
    given = parser.parse_args()
    ours = [sys.executable, str(solver_words.ROOT / "manage.py"), "benchmark_solver"]
    ours += ["--game", "secret-word", "--opener", "salet"]
    ours += ["--answers", str(given.answers), "--guesses", str(given.guesses)]
    with tempfile.TemporaryDirectory() as folder:
        # Both run from compiled bytecode, as an installed program does; the first runs make it.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "WORDCODE_DATA_DIR": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        timed([given.python, "-c", "import doddle"], environment, cap=120)
        runs = [timed(ours, environment, cap=120) for _ in range(6)][1:]
        if any(OPTIMUM not in output for _, output in runs):
            sys.exit(f"The solver missed the optimum:\n{runs[0][1]}")
        seconds = statistics.median(seconds for seconds, _ in runs)
        search = runs[-1][1].splitlines()[-1].removeprefix("Time: ")
        print(
            f"Word Code's solver: {seconds:.2f} s (median of 5), {search} of it playing", flush=True
        )
        try:
            theirs, output = timed([given.python, "-c", DODDLE], environment, seconds * given.ratio)
        except subprocess.TimeoutExpired as cap:
            print(f"Doddle: stopped after {cap.timeout:.0f} s, {given.ratio:.0f} times as long")
        else:
            print(f"Doddle: {theirs:.0f} s, {theirs / seconds:.0f} times as long\n{output}")


if __name__ == "__main__":
    main()
