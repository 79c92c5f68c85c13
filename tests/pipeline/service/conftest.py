import pytest

from tests.pipeline.service.running import locked_service, open_service


@pytest.fixture
def service():
    return open_service()


@pytest.fixture
def locked():
    return locked_service()
