import pytest

from grader.intake.collect import collect_path
from tests.downloads import write_folder, write_zip
from tests.intake.homework import OUTLINE


@pytest.fixture(params=["folder", "zip"])
def write(request, tmp_path):
    """Writes files as a folder and, in a second run of the test, as a zip."""
    if request.param == "zip":
        return lambda files: write_zip(tmp_path / "given.zip", files)
    return lambda files: write_folder(tmp_path / "given", files)


@pytest.fixture
def hand_in(write):
    return lambda files, outline=OUTLINE: collect_path(write(files), outline)
