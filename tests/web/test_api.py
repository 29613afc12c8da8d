"""`/api/<command>`, and what the server refuses."""

import shlex
import socket
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from web.reading import page_of, words_of

from xgrasp.cli.main import cli
from xgrasp.results import to_json
from xgrasp.web.api.commands import COMMANDS
from xgrasp.web.serving.guard import MAX_ADDRESS_BYTES, MAX_BODY_BYTES

TEXT = "Students go to school to learn knowledge."
AS_CURL_SENDS = {"Content-Type": "application/x-www-form-urlencoded"}
SAME_AS_PYTHON = {
    "translate-query?q=扮演角色&top=2&lang=zh": lambda model: model.translate_query(
        "扮演角色", top=2, language="zh"
    ),
    "patterns?q=play role&proximity=3&noun-classes=false&top=": lambda model: model.patterns(
        "play role", proximity=3, noun_classes=False
    ),
    "patterns?q=": lambda model: model.patterns(""),
    "collocations?q=role&min_count=3": lambda model: model.collocations("role", min_count=3),
    "search?q=play a adj. role&lines=1": lambda model: model.search("play a adj. role", lines=1),
    "concordance?q=the&page=2": lambda model: model.concordance("the", page=2),
    "hits?q=play NEAR role&near=2": lambda model: model.hits("play NEAR role", near=2),
    "similar?q=role": lambda model: model.similar("role"),
    "complete?q=扮": lambda model: model.complete("扮"),
    f"check?q={TEXT}": lambda model: model.check(TEXT),
    "info": lambda model: replace(model.info(), path=model.path.name),
}


@pytest.mark.parametrize("address", SAME_AS_PYTHON)
def test_a_command_returns_what_python_does(site, sample_model, address):
    response = site.get(f"/api/{address}")
    assert response.headers["content-type"] == "application/json"
    assert response.text == to_json(SAME_AS_PYTHON[address](sample_model))


@pytest.mark.parametrize(
    "name", sorted((COMMANDS.keys() - {"info"}) & set(cli.list_commands(None)))
)
def test_a_command_has_the_options_of_the_command_line(name):
    command = cli.get_command(None, name)
    options = {each.opts[-1] for each in command.params if each.param_type_name == "option"}
    about_files_and_terminals = {"--json", "--model", "--config", "--brief", "--encoding"}
    about_files_and_terminals |= {"--save", "--against", "--memory", "--full"}
    about_files_and_terminals |= {"--format", "--output", "--columns", "--min-score"}
    fields = {f"--{field.replace('_', '-')}" for field in COMMANDS[name].parameters.model_fields}
    assert options - about_files_and_terminals <= fields


@pytest.mark.parametrize(
    "options",
    [
        "q=role&choice=part&choice=heavy rain",
        "q=role&choices=part&choices=heavy rain",
        "q=role&choices=part, heavy rain&explain=true",
        "q=role%09part%09heavy rain",
        "q=role，part，heavy rain",
    ],
)
def test_choices_may_be_spelled_in_several_ways(site, sample_model, options):
    expected = sample_model.synonym("role", ["part", "heavy rain"])
    assert site.get(f"/api/synonym?{options}").text == to_json(expected)


@pytest.mark.parametrize("options", ["q=heavy&second=strong", "q=heavy strong", "q=heavy,strong"])
def test_two_words_may_be_spelled_in_several_ways(site, sample_model, options):
    expected = sample_model.compare("heavy", "strong")
    assert site.get(f"/api/compare?{options}").text == to_json(expected)


@pytest.mark.parametrize(
    "body",
    [
        {"content": TEXT},
        {"json": {"q": TEXT}},
        {"data": {"q": TEXT}},
        {"files": {"file": ("a.txt", TEXT)}},
        {"content": TEXT, "headers": AS_CURL_SENDS},
        {"content": f'{{"q": "{TEXT}"}}', "headers": AS_CURL_SENDS},
    ],
)
def test_check_takes_a_body(site, sample_model, body):
    assert site.post("/api/check", **body).text == to_json(sample_model.check(TEXT))


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("patterns", 400, "q: Field required"),
        ("patterns?q=a&top=many", 400, "top: Input should be a valid integer"),
        ("patterns?q=a&top=1001", 400, "top: Input should be less than or equal to 1000"),
        ("patterns?q=a&tpo=3", 400, "tpo: no such option"),
        ("patterns?q=a&context=9", 400, "context"),
        ("patterns?q=" + "a" * 1001, 400, "longer than 1,000 characters"),
        ("concordance?q=a&page_size=5000", 400, "page_size must be from 1 to 1,000"),
        ("search?q=*", 400, "needs a word"),
        ("synonym?q=role", 400, "a word and its choices"),
        ("compare?q=a b c", 400, "two words"),
        ("patterns?q=a&corpus=general", 409, "is the bitext corpus"),
        ("align", 404, "/docs"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(site, address, status, words):
    response = site.get(f"/api/{address}")
    assert response.status_code == status
    assert words in response.json()["error"]


@pytest.mark.parametrize(
    "body", [b"\xff\xfe", b"", b"word " * 30_000, b'{"text": "a"}', b'{"q": "a'], ids=len
)
def test_a_body_that_cannot_be_checked_is_refused(site, body):
    assert site.post("/api/check", content=body).status_code == 400


def test_oversized_requests_are_refused_unread(site):
    def status(method, address, headers):
        with closing(HTTPConnection(urlsplit(site.url).netloc)) as connection:
            connection.request(method, address, headers=headers)
            return connection.getresponse().status

    assert status("GET", "/api/check?q=" + "a" * MAX_ADDRESS_BYTES, {}) == 414
    assert status("POST", "/api/check", {"Content-Length": str(MAX_BODY_BYTES + 1)}) == 413
    assert status("POST", "/api/check", {"Transfer-Encoding": "chunked"}) == 411
    assert status("DELETE", "/api/info", {}) == 405


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("grasp.example", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("[", 403),
    ],
)
def test_only_known_host_names_are_answered(site, host, status):
    assert site.get("/api/info", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("address", ["/", "/missing", "/api/info", "/static/theme.css", "/docs"])
def test_every_response_has_the_security_policy(site, address):
    headers = site.get(address).headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["x-content-type-options"] == "nosniff"


def test_openapi_describes_every_command(site):
    schema = site.get("/openapi.json").json()
    assert set(schema["paths"]) == {f"/api/{name}" for name in COMMANDS}
    assert {"text", "lemmas", "patterns"} < set(
        schema["components"]["schemas"]["Translation"]["properties"]
    )


def test_the_apis_page_gives_defaults_limits_and_lines_that_work(site):
    page = page_of(site.get("/docs"))
    assert "From 1 to 20. Default: 4." in words_of(page.get_element_by_id("patterns"))
    assert "At most 100,000 characters." in words_of(page.get_element_by_id("check"))
    for name in COMMANDS.keys() - {"keywords", "link"}:
        _, _, address, *words = shlex.split(page.get_element_by_id(f"curl-{name}").text)
        options = dict(word.split("=", 1) for word in words[1::2])
        assert site.get(address, params=options).status_code == 200, name


def test_a_taken_port_is_one_clear_error(run, sample_model):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "-m", sample_model.path, "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (1, "")
    assert "try another --port" in done.stderr
