import pytest

from pipeline.service.access import is_loopback
from tests.pipeline.service.running import KEY
from tests.samples import raw_record

ENCODED = KEY.encode()


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.0.3", "::1", "localhost", "a.localhost"])
def test_these_names_mean_this_machine(host):
    assert is_loopback(host)


@pytest.mark.parametrize("host", ["", "0.0.0.0", "::", "192.0.2.1", "localhost.a.es", "127.a.es"])
def test_these_names_may_mean_another(host):
    assert not is_loopback(host)


def test_without_the_key_only_the_probes_answer(locked):
    paths = locked.get("/openapi.json", {}).body["paths"]
    statuses = {
        path: locked.ask(method.upper(), path, headers={}).status
        for path, methods in paths.items()
        for method in methods
    }
    assert statuses == dict.fromkeys(paths, 401) | {"/healthz": 200, "/readyz": 200}


def test_the_pages_load_without_the_key(locked):
    paths = ["/", "/docs", "/static/page.js", "/static/swagger/swagger-ui.css"]
    assert [locked.get(path, {}).status for path in paths] == [200] * 4


@pytest.mark.parametrize(
    "headers",
    [
        {"api_key": ENCODED},
        {"API_KEY": ENCODED},
        {"api-key": ENCODED},
        {"Authorization": b"Bearer " + ENCODED},
        {"api_key": ENCODED, "Host": "preprocessing.example"},
    ],
)
def test_the_key_opens_a_route(locked, headers):
    assert locked.post("/v1/articles", raw_record(), headers).status == 200


@pytest.mark.parametrize("key", [ENCODED[:-1], ENCODED + b"7", ENCODED.upper(), b"\xff"])
def test_a_wrong_key_is_401_before_the_body_is_looked_at(locked, key):
    assert locked.post("/api/preprocessing/online/preprocess_article", b"{", {"api_key": key}) == (
        401,
        {"status": 401, "message": "the key in the api_key header is wrong", "data": {}},
    )


def test_a_service_with_no_key_ignores_the_one_that_a_client_sends(service):
    assert service.post("/v1/articles", raw_record(), {"api_key": "old"}).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Host": "localhost:5001", "Origin": "http://localhost:8000"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "rebound.example"},
    ],
)
def test_with_no_key_another_sites_page_is_refused(service, headers):
    assert service.post("/preprocessing/offline/stop", headers=headers).status == 403


@pytest.mark.parametrize("host", ["localhost:5001", "127.0.0.1:80", "[::1]:5001"])
def test_with_no_key_its_own_page_is_served(service, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert service.post("/preprocessing/offline/stop", headers=headers).status == 200


def test_an_allowed_origin_passes_the_preflight_and_may_read_the_answer(service):
    origin = {"Origin": "https://desk.example"}
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "api_key"}
    for method, headers in (("OPTIONS", origin | asks), ("POST", origin)):
        with service.connection() as connection:
            connection.request(method, "/preprocessing/offline/stop", headers=headers)
            response = connection.getresponse()
            allowed = response.getheader("Access-Control-Allow-Origin")
        assert (response.status, allowed) == (200, "https://desk.example")
