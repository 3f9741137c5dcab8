import subprocess
import sys

from simulation.command import GOFISH


def test_help_has_examples_and_loads_nothing_slow(gofish):
    done = gofish.run("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "gofish --teach " in done.stdout.partition("Examples:")[2]
    assert not {"numpy", "pydantic", "rich"} & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_the_version_and_python_dash_m():
    printed = subprocess.run([sys.executable, "-m", "assistant", "--version"], capture_output=True, text=True).stdout
    assert printed.startswith("gofish 0.")


def test_completion_in_a_real_shell():
    def completed(*words):
        ask = f"COMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}; _gofish_completion {GOFISH}"
        script = f'eval "$({GOFISH} --show-completion)"; {ask}; echo ${{COMPREPLY[*]}}; true'
        return subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.split()

    assert completed("gofish", "doc") == ["doctor"]
    assert completed("gofish", "practice", "--lev") == ["--level"]
    assert "--teach" in completed("gofish", "--te")
    assert completed("gofish", "--mute", "--te") == ["--teach"]
    assert completed("gofish", "--ver") == ["--version"]
    assert completed("gofish", "--in") == ["--install-completion", "--input"]
