import os
import subprocess
import sys
import zipfile

from texts import EXAMPLES, TURBINES, folder


def test_the_wheel_builds_a_graph_outside_the_checkout_without_pytorch(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, EXAMPLES.parent]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert next((tmp_path / "site").glob("*.dist-info/licenses/NOTICE"))
    folder(tmp_path / "docs", turbines=TURBINES)
    (tmp_path / "ontology.py").write_text("raise ImportError('a script of the user shadows a package of ours')")
    script = "import kg, sys; print(kg.__file__, kg.Project().build('docs').events > 0, 'torch' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert printed.split() == [str(tmp_path / "site/kg/__init__.py"), "True", "False"]
