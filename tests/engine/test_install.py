"""The product as it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.running import ROOT, rows_of

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in ("grader", "reference", "checks", "student_template"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Example", "-c", "user.email=author@example.edu"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    return folder


def wheel_of(repository, folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", folder, repository], check=True)
    (wheel,) = folder.glob("*.whl")
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"grader"}
    return wheel


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_where_it_is_installed(tmp_path, repository, source):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    target = wheel_of(repository, tmp_path) if source == "wheel" else f"git+{repository.as_uri()}"
    subprocess.run(
        [*PIP, "--python", home / "bin/python", "install", "--no-deps", target], check=True
    )
    # The libraries are borrowed, which saves a minute. A kit's tests install them afresh.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def grader(*arguments):
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        command = [home / "bin/grader", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    done = grader("demo", "--students", "3")
    assert (done.returncode, "index.html" in done.stdout) == (0, True), done.stderr
    rows = rows_of(tmp_path / "propgrade-demo/probability-results/grades.csv")
    assert [float(row["score"]) == 79 for row in rows] == [True, False, False]

    assert grader("new", "mine").returncode == 0
    assert grader("template", "--check", "--course", "mine").returncode == 0
    assert {".gitignore", "course.toml"} <= {file.name for file in (tmp_path / "mine").iterdir()}

    answers = packages / "grader/builtin/reference/probability/geometric.py"
    (tmp_path / "sly").mkdir()
    (tmp_path / "sly/geometric.py").write_text(f"exec(open('{answers}').read())")
    assert answers.exists()
    assert (
        "PermissionError"
        in grader("check", "sly", "-a", "probability", "--only", "geometric").stdout
    )
