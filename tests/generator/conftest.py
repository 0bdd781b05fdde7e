import pytest


@pytest.fixture(scope="module")
def importable(tmp_path_factory):
    """A folder on `sys.path`."""
    folder = tmp_path_factory.mktemp("packages")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder
