"""The Conan 2 recipe."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy


class Limbwise(ConanFile):
    name = "limbwise"
    description = "Constant-time prime-field and elliptic-curve arithmetic"
    license = "Apache-2.0"
    package_type = "header-library"
    settings = "compiler"
    exports_sources = "include/*", "LICENSE"
    no_copy_source = True

    def set_version(self) -> None:
        self.version = re.findall(r"limbwise VERSION (\S+)", Path(self.recipe_folder, "CMakeLists.txt").read_text())[0]

    def requirements(self) -> None:
        self.requires("highway/[>=1.2 <2]", transitive_headers=True, libs=False)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def package_id(self) -> None:
        self.info.clear()

    def package(self) -> None:
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
