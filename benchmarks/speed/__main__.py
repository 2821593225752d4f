"""Install the library and its peers in a throwaway environment, and measure them there."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
PEERS = ["personanexus==1.4.1", "banks==2.5.1", "langchain-core==1.9.6", "langdetect==1.0.9"]

with tempfile.TemporaryDirectory() as folder:
    venv.create(folder, with_pip=True)
    python = Path(folder, "bin", "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", ROOT, *PEERS], check=True)
    subprocess.run(
        [python, Path(__file__).with_name("measure.py"), *sys.argv[1:]], cwd=folder, check=True
    )
