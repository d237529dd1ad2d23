import pytest
from report.projects import Project, build_corpora


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    return build_corpora(tmp_path_factory.mktemp("corpora"))


@pytest.fixture
def project(corpora, tmp_path):
    return Project(corpora, tmp_path / "project")
