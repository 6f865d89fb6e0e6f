"""The files in deploy/ agree with the image, and the image with the programs."""

import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from harness import ROOT, SERVER, SNAKEPIT, Server, wait_until

pytestmark = pytest.mark.release_only

DOCKERFILE = (ROOT / "Dockerfile").read_text()
MANIFESTS = sorted((ROOT / "deploy" / "kubernetes").glob("*.yaml"))


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def port_of(variable):
    return int(re.search(rf"SNAKEPIT_{variable}=\S+:(\d+)", DOCKERFILE)[1])


def test_every_variable_is_one_that_the_server_reads():
    known = set(re.findall(r"SNAKEPIT_\w+", output_of(SERVER, "--help")))
    for file in [ROOT / "Dockerfile", *(ROOT / "deploy").rglob("*.yaml")]:
        assert set(re.findall(r"SNAKEPIT_[A-Z_]+", file.read_text())) <= known, file


@pytest.mark.parametrize("file", MANIFESTS, ids=lambda file: file.name)
def test_probes_avoid_tls_and_only_what_stores_nothing_is_replicated(file):
    workload, service = yaml.safe_load_all(file.read_text())
    template = workload["spec"]["template"]
    (container,) = template["spec"]["containers"]
    assert service["spec"]["selector"] == template["metadata"]["labels"]
    variables = {each["name"]: each["value"] for each in container["env"] if "value" in each}
    web = {} if variables.get("SNAKEPIT_HTTP_LISTEN") == "" else {"web": port_of("HTTP_LISTEN")}
    assert {port["targetPort"] for port in service["spec"]["ports"]} == {"grpc", *web}
    assert {port["name"]: port["containerPort"] for port in container["ports"]} == web | {
        "grpc": port_of("LISTEN"),
        "health": port_of("HEALTH_LISTEN"),
        "metrics": port_of("METRICS_LISTEN"),
    }
    probes = [container[key]["grpc"]["port"] for key in container if key.endswith("Probe")]
    assert set(probes) == {port_of("HEALTH_LISTEN")}
    mounts = tuple(mount["mountPath"] + "/" for mount in container["volumeMounts"])
    assert all(path.startswith(mounts) for path in variables.values() if path)
    is_durable = variables.get("SNAKEPIT_DATA_DIR") != ""
    assert is_durable == any(each["name"] == "SNAKEPIT_ORGANIZERS" for each in container["env"])
    assert (workload["spec"]["replicas"] == 1) == is_durable == ("/data/" in mounts) == bool(web)


def test_compose_leaves_loopback_only_with_tokens_and_tls():
    for file in (ROOT / "deploy").glob("compose*.yaml"):
        service = yaml.safe_load(file.read_text())["services"]["snakepit"]
        published = {int(port.rpartition(":")[2]) for port in service["ports"]}
        assert {port_of("LISTEN"), port_of("HTTP_LISTEN")} <= published
        is_local = all(port.startswith("127.0.0.1:") for port in service["ports"])
        assert is_local or {"SNAKEPIT_TOKENS", "SNAKEPIT_TLS_CERT"} <= service["environment"].keys()
        # The server listens on every interface of its container, so it must be told who organizes.
        assert (service["environment"]["SNAKEPIT_ORGANIZERS"] == "anyone") == is_local


def test_the_image_installs_every_library_that_the_programs_load():
    if not shutil.which("dpkg") or "bookworm" not in output_of("cat", "/etc/os-release"):
        pytest.skip("the image's package names are those of Debian 12")
    named = re.findall(r"\blib[a-z][\w.+-]+", DOCKERFILE.split("apt-get install")[1].split("&&")[0])
    lines = output_of("dpkg-query", "-W", "-f", "${Package} ${Depends}\n").splitlines()
    needs = {line.split()[0]: re.findall(r"[\w.+-]+", line) for line in lines}
    installed, size = set(named), 0
    while size != (size := len(installed)):
        installed = {each for package in installed for each in needs.get(package, [])}
    libraries = set(re.findall(r"(\S+) => /", output_of("ldd", SERVER, SNAKEPIT)))
    files = output_of("dpkg", "-L", *installed & needs.keys())
    assert libraries <= {file.rpartition("/")[2] for file in files.splitlines()}


def test_the_image_can_verify_an_https_bot():
    assert "ca-certificates" in DOCKERFILE.split("apt-get install")[1].split("&&")[0]


def test_the_manuals_commands_work_on_every_supported_system():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text()
        # Docker would take the container for stopped by hand, and not restart it.
        assert not re.search("docker.* kill -s", text), page
        # Its long name differs between releases.
        assert not re.search("docker stop.*--time", text), page
        # The system's Python refuses pip.
        for block in re.findall(r"^```\w+\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            assert "pip install" not in block or "-m venv" in block, page


def test_the_manuals_reload_reads_the_tokens_again(tmp_path):
    manual = (ROOT / "docs" / "deploying.md").read_text()
    (command,) = re.findall(r"compose.yaml exec snakepit (sh -c '.*) 1'", manual)
    (tmp_path / "tokens").write_text("first-0123456789\n")
    with Server("--tokens", tmp_path / "tokens") as server:
        # The image has no kill program, and the server is its process 1.
        words = shlex.split(f"{command} {server.process.pid}'")
        subprocess.run(words, executable="/bin/sh", env={"PATH": str(tmp_path)}, check=True)
        wait_until(lambda: len(server.logged("tokens_loaded")) == 2)
    assert 'ENTRYPOINT ["snakepit-server"]' in DOCKERFILE
