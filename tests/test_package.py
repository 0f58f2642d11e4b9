"""The wheel holds all that the product needs, and the runtime never loads the training libraries."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
WRITE = """
import sys
import stream
from pathlib import Path
from stream.cli.main import main

samples = sorted(Path(stream.__file__).with_name("samples").glob("*.json"))
main(["write", "--format", "json", *map(str, samples)], standalone_mode=False)
assert stream.__file__.startswith(sys.argv[1]), stream.__file__
assert not {"torch", "bert_score", "transformers", "faust"} & sys.modules.keys()
"""


def test_the_wheel_writes_the_samples_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        assert {".onnx", ".toml", ".html", ".js", ".css"} <= {Path(name).suffix for name in wheel.namelist()}
    run = subprocess.run(
        [sys.executable, "-c", WRITE, str(site)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.count('"status":"final"') == len(run.stdout.splitlines()) >= 3
