"""Builds the shared library from the repository's Go code. This needs Go and a C compiler."""

import re
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

REPOSITORY = Path(__file__).resolve().parent.parent


class BuildGoLibrary(build_ext):
    """Builds the extension with the go command. The library uses no Python API, so its file name has no ABI tag."""

    def get_ext_filename(self, fullname: str) -> str:
        return f"{Path(*fullname.split('.'))}.so"

    def build_extension(self, extension: Extension) -> None:
        library = Path(self.get_ext_fullpath(extension.name)).resolve()
        command = ["go", "build", "-buildvcs=false", "-tags", "python", "-buildmode", "c-shared", "-o", str(library), "./python/native"]
        subprocess.run(command, cwd=REPOSITORY, check=True)
        library.with_suffix(".h").unlink(missing_ok=True)


setup(
    version=re.findall(r'const Number = "(.+)"', (REPOSITORY / "internal/version/version.go").read_text())[0],
    ext_modules=[Extension("paperio.libpaperio", sources=[])],
    cmdclass={"build_ext": BuildGoLibrary},
)
