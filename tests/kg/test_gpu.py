import onnxruntime
import pytest

import kg
from ontoloom.errors import OntoloomError
from ontoloom.extractors import encoder
from texts import TURBINES, folder

pytestmark = pytest.mark.skipif(
    "CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="a GPU may be there"
)


def test_a_missing_gpu_is_refused_before_anything_is_written(tmp_path):
    project = kg.Project(tmp_path / "project")
    with pytest.raises(OntoloomError, match="onnxruntime-gpu"):
        project.build(folder(tmp_path / "texts", a=TURBINES), gpu=True)
    assert not project.path.exists()


def test_workers_are_told_and_no_analysis_from_the_cpu_is_used(tmp_path, monkeypatch):
    project = kg.Project(tmp_path / "project")
    project.build(folder(tmp_path / "texts", a=TURBINES), only="terms")
    monkeypatch.setattr(encoder, "gpu_session", lambda: None)  # in this process alone
    with pytest.raises(OntoloomError, match="onnxruntime-gpu"):
        project.build(gpu=True)
    assert not project.build(gpu=False).changed
