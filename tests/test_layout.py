"""Keeps the source in shape: small folders, dependencies that point one way, described headers."""

import ast
import collections
import graphlib
import os
import re
from pathlib import PurePosixPath

import pytest

from harness import ROOT

pytestmark = pytest.mark.release_only

MOST_FILES_IN_A_FOLDER = 30

# Each folder of server/ may include only itself and those before it.
SERVER_ORDER = (
    *("base", "runtime", "storage", "access", "catalog"),
    *("common", "stats"),
    *(f"solo/{name}" for name in ("rules", "nn", "bots", "play", "runs", "env", "train")),
    *(f"battle/{name}" for name in ("rules", "bots", "env", "play", "runs")),
    *("sessions", "contests"),
    *("api", "transport", "grpc", "http", "app", "python", "tools"),
)
SERVER = [f"server/{name}" for name in SERVER_ORDER]
API_AND_ABOVE = SERVER[SERVER.index("server/api") :]

# Who may include what. A folder stands for its subfolders too, and the first row that fits counts.
MAY_BE_INCLUDED_BY = {
    "gRPC": ["server/grpc", "client/cpp"],
    "protobuf": [*API_AND_ABOVE, "client"],
    # Neither game knows of the other.
    **{
        folder: [user for user in SERVER[place:] if not ("solo" in folder and "battle" in user)]
        for place, folder in enumerate(SERVER)
    },
    "client/cpp/include/snakepit/move_request.h": ["server/api", "client"],
    "client/cpp/include/snakepit/battle_formats.h": ["server/api", "client"],
    "client/web/files.h": ["server/http", "client/cli/pages", "client/cli/bots"],
    "client/cpp/include": ["client"],
    "client/cpp": ["client/cpp", "client/cli"],
    "client/cli": ["client/cli"],
}

TOP_FOLDERS = ("proto", "server", "client", "tests", "deploy")
CPP_SUFFIXES = (".h", ".cc", ".inc")
SOURCE_SUFFIXES = (*CPP_SUFFIXES, ".py", ".proto", ".sh", ".js", ".css", ".html")
GENERATED = re.compile(r"_pb2(_grpc)?\.py$|\.pb\.(h|cc)$|/(node_modules|build|\.[^/]+)/")


def read_sources(root):
    """The text of each source file that is not generated, by its path from `root`."""
    paths = (path for top in TOP_FOLDERS for path in sorted((root / top).rglob("*")))
    names = (path.relative_to(root).as_posix() for path in paths if path.suffix in SOURCE_SUFFIXES)
    return {name: (root / name).read_text() for name in names if not GENERATED.search(name)}


def is_in(path, *folders):
    return any(PurePosixPath(path).is_relative_to(folder) for folder in folders)


def cycle_in(graph):
    """A list that describes one cycle, or an empty one."""
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return [" -> ".join(reversed(error.args[1]))]
    return []


def cpp_includes(sources):
    """Yields each C++ file of the product with each thing that it includes.

    That is "gRPC", "protobuf" or one of our files. Other libraries are left out.
    """
    for path, text in sources.items():
        if not path.endswith(CPP_SUFFIXES) or not is_in(path, "server", "client"):
            continue
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE):
            beside = os.path.normpath(f"{path}/../{name}")
            if beside in sources:
                yield path, beside
            elif re.search(r"^grpc(pp|\+\+)?/|\.grpc\.pb\.h$", name):
                yield path, "gRPC"
            elif re.search(r"^google/protobuf/|\.pb\.h$", name):
                yield path, "protobuf"
            elif is_in(name, "snakepit"):
                yield path, f"client/cpp/include/{name}"
            elif is_in(name, *TOP_FOLDERS):
                yield path, os.path.normpath(name)


def crowded_folders(sources):
    counts = collections.Counter(map(os.path.dirname, sources))
    return [
        f"{folder} holds {count} source files"
        for folder, count in counts.items()
        if count > MOST_FILES_IN_A_FOLDER
    ]


def unlisted_server_files(sources):
    return [
        f"{path} is in no folder of SERVER_ORDER"
        for path in sources
        if path.endswith(CPP_SUFFIXES) and is_in(path, "server") and not is_in(path, *SERVER)
    ]


def forbidden_includes(sources):
    faults = []
    for path, included in cpp_includes(sources):
        rows = (users for row, users in MAY_BE_INCLUDED_BY.items() if is_in(included, row))
        if not is_in(path, *next(rows, [os.path.dirname(included)])):
            faults.append(f"{path} may not include {included}")
    return faults


def command_line_cycles(sources):
    """Among client/cli itself and the folders directly in it."""

    def folder_of(path):
        return "/".join(PurePosixPath(path).parent.parts[:3])

    graph = collections.defaultdict(set)
    for path, included in cpp_includes(sources):
        if is_in(path, "client/cli") and folder_of(included) != folder_of(path):
            graph[folder_of(path)].add(folder_of(included))
    return cycle_in(graph)


def python_cycles(sources):
    """Imports inside functions and under TYPE_CHECKING count too."""
    paths = {
        ".".join(PurePosixPath(path).with_suffix("").parts[2:]).removesuffix(".__init__"): path
        for path in sources
        if is_in(path, "client/python/snakepit") and path.endswith(".py")
    }
    graph = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(sources[path])):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                package = PurePosixPath(path).parts[2 : -node.level] if node.level else ()
                origin = ".".join(filter(None, [*package, node.module]))
                names = (f"{origin}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in paths else origin for name in names}
    return cycle_in(graph)


def undescribed_headers(sources):
    return [
        f"{path} does not open with a comment"
        for path, text in sources.items()
        if path.endswith(".h") and not re.match(r"(//|/\*)[\s/*]*\w", text)
    ]


CHECKS = [
    crowded_folders,
    unlisted_server_files,
    forbidden_includes,
    command_line_cycles,
    python_cycles,
    undescribed_headers,
]


@pytest.mark.parametrize("check", CHECKS)
def test_the_source_has_no(check):
    sources = read_sources(ROOT)
    assert {"server/app/main.cc", "client/python/snakepit/__init__.py"} <= sources.keys()
    assert check(sources) == []


# The rest tests the checks, on small trees.


def faults_in(files, root):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    sources = read_sources(root)
    return [fault for check in CHECKS for fault in check(sources)]


@pytest.mark.parametrize(
    ("folder", "header", "is_allowed"),
    [
        ("server/solo/play", '"server/solo/rules/a.h"', True),
        ("server/solo/bots/loop", '"server/solo/bots/search/a.h"', True),
        ("server/solo/rules", '"server/solo/play/a.h"', False),
        ("server/solo/rules", '"../play/a.h"', False),
        ("server/solo/rules", '"tests/support/a.h"', False),
        ("server/battle/runs", '"server/solo/rules/a.h"', False),
        ("server/grpc", "<grpcpp/server.h>", True),
        ("server/app", "<grpcpp/server.h>", False),
        ("server/api", '"snakepit/v1/bots.grpc.pb.h"', False),
        ("server/api/bots", '"snakepit/v1/bots.pb.h"', True),
        ("server/solo/runs", '"snakepit/v1/bots.pb.h"', False),
        ("server/base", '"google/protobuf/any.h"', False),
        ("server/tools", '"snakepit/client.h"', False),
        ("client/cli/flags", '"server/base/status_macros.h"', False),
        ("client/cli/flags", '"server/base/log.h"', False),
        ("client/cli", '"snakepit/client.h"', True),
        ("client/cpp/formats", '"client/cli/base/a.h"', False),
        ("client/examples/cpp", '"client/cpp/a.h"', False),
    ],
)
def test_an_include_is_judged_by_the_table(folder, header, is_allowed, tmp_path):
    files = {f"{folder}/user.cc": f"#include {header}\n", "server/solo/play/a.h": "// Plays.\n"}
    culprits = [fault.split()[0] for fault in faults_in(files, tmp_path)]
    assert culprits == ([] if is_allowed else [f"{folder}/user.cc"])


@pytest.mark.parametrize(
    "way_back",
    [
        "import snakepit.a",
        "from snakepit import a",
        "from .. import a",
        "from ..a import name",
        "if TYPE_CHECKING:\n    from snakepit.a import name",
        "def late():\n    from snakepit.a import name",
    ],
)
def test_a_python_cycle_is_found_however_it_is_spelled(way_back, tmp_path):
    files = {
        "client/python/snakepit/a.py": "from snakepit.gym import name",
        "client/python/snakepit/gym/__init__.py": "from .b import name",
        "client/python/snakepit/gym/b.py": "import os",
    }
    assert faults_in(files, tmp_path) == []
    (fault,) = faults_in({"client/python/snakepit/gym/b.py": way_back}, tmp_path)
    assert "snakepit.gym.b -> snakepit.a" in fault


def test_a_cycle_among_the_command_lines_folders_is_found(tmp_path):
    files = {
        "client/cli/main.cc": '#include "client/cli/commands/a.h"',
        "client/cli/commands/a.cc": '#include "client/cli/commands/a.h"',
        "client/cli/commands/b.cc": '#include "client/cli/flags/b.h"',
    }
    assert faults_in(files, tmp_path) == []
    (fault,) = faults_in({"client/cli/flags/deep/b.cc": '#include "client/cli/main.h"'}, tmp_path)
    assert "client/cli/flags -> client/cli" in fault


def test_one_file_too_many_is_found_and_generated_ones_are_free(tmp_path):
    files = {f"tests/a/{number}.py": "" for number in range(30)}
    assert faults_in(files | {"tests/a/game_pb2.py": "", "tests/a/b/c.py": ""}, tmp_path) == []
    assert faults_in({"tests/a/more.cc": ""}, tmp_path) == ["tests/a holds 31 source files"]


def test_a_bare_header_and_an_unlisted_folder_are_found(tmp_path):
    files = {"server/solo/rules/a.h": "#pragma once\n// Late.\n", "server/misc/b.cc": ""}
    assert faults_in(files, tmp_path) == [
        "server/misc/b.cc is in no folder of SERVER_ORDER",
        "server/solo/rules/a.h does not open with a comment",
    ]
