"""Links, cookies and the socket, from a plain-HTTP name and through a real TLS proxy."""

import subprocess

from playwright.sync_api import expect

from benchmarks.servers import Service, free_port
from tests.browser.steps import in_step
from tests.support.browser import PHONE
from tests.support.fixtures import needs, start_server

NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/cert.pem;
        ssl_certificate_key {folder}/key.pem;
        location / {{
            proxy_pass {upstream};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $remote_addr;
        }}
    }}
}}
"""


def play_from(person, address, **options):
    requests, gm = [], person(**options)
    gm.page.on("request", lambda request: requests.append(request))
    gm.found(address)
    assert gm.invite.startswith(f"{address}/join/")
    gm.button("Copy").click()
    gm.page.get_by_label("Message", exact=True).press("Control+V")
    expect(gm.page.get_by_label("Message", exact=True)).to_have_value(gm.invite)
    player = person(PHONE, **options)
    player.page.on("request", lambda request: requests.append(request))
    player.join(gm.invite, "Ann").quick().press("Lore")
    in_step(player, gm)
    assert all(request.url.startswith(address) for request in requests)
    assert not any("/join/" in request.headers.get("referer", "") for request in requests)
    return gm


def test_from_a_plain_http_name(person, server):
    gm = play_from(person, f"http://laptop.test:{server.port}")
    assert gm.page.evaluate("isSecureContext") is False


def test_through_nginx_with_tls(person, tmp_path):
    needs("nginx", "openssl")
    port = free_port()
    public = f"https://table.test:{port}"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=table.test -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True, capture_output=True)
    with start_server(tmp_path / "data", "--public-url", public) as server:
        config = tmp_path / "nginx.conf"
        config.write_text(NGINX.format(folder=tmp_path, port=port, upstream=server.url))
        with Service(["nginx", "-e", "stderr", "-c", str(config)], port, tmp_path / "nginx.log"):
            gm = play_from(person, public, ignore_https_errors=True)
            assert all(cookie["secure"] for cookie in gm.context.cookies())
            assert gm.page.goto(f"http://other.test:{server.port}/").status == 400
        assert gm.invite[-32:] not in server.log.read_text()
