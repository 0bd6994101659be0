"""Checks that an installed `microsr` works from an empty folder: a table, its files, a forecast."""

import re
import sys
import tempfile
from pathlib import Path

import httpx

from benchmarks.servers import Server

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.command[:3] = [sys.argv[1]]
        server.options["cwd"] = folder
        server.env.pop("PYTHONPATH", None)
        with (
            server,
            httpx.Client(
                base_url=server.url, follow_redirects=True, trust_env=False, timeout=60
            ) as client,
        ):
            client.get("/")
            table = client.post("/demo", data={"csrfmiddlewaretoken": client.cookies["csrftoken"]})
            files = re.findall(r'"(/static/[^"]+)"', table.text)
            assert len(files) > 3
            assert all(client.get(path).is_success for path in files)
            assert "Ruling" in client.get(table.url.join("rules")).text
            encounters = client.get(table.url.join("encounters")).text
            key = re.search(r'forecast\?encounter=([^"]+)"', encounters)[1]
            fight = {"encounter": key, "squad0": 3, "squad1": 1}
            assert "Who falls" in client.get(table.url.join("forecast-result"), params=fight).text
    print(f"{sys.argv[1]} works")
