import os

import pytest

collect_ignore = ["engine/example"]


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """One cache of case banks for the whole run, apart from the user's."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROPGRADE_CACHE", str(shared / "cache"))
        yield
