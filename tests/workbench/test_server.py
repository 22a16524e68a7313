"""The workbench's server, over HTTP and with no browser."""

import http.client
import json

import pytest

import rulesdsl


@pytest.mark.parametrize("season", ["1955", "1985"])
def test_a_saved_league_keeps_every_layer(server, folder, season):
    dry = "layer dry for replay\n  when season is 1955\namend column_6\n  4  walk\n"
    (folder / "dry.rules").write_text(dry)
    (folder / "old.yaml").write_text("game: replay\nlayers: [dry.rules]\n")
    for name, choice in {
        "ticked": {"rules": "replay", "layers": ["dry.rules", "relievers"]},
        "inherited": {"rules": "old.yaml", "layers": ["relievers"]},
    }.items():
        status, _ = post(server, "league", {"name": name, "choice": choice | {"season": season}})
        assert status == 200
        rules = rulesdsl.load(folder / f"{name}.yaml", season=1955)
        assert rules.roll("column_6", args={"number": 4}).result == "walk"
        assert rules.layers["relievers"].on


def post(server, action, body, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    data = body if isinstance(body, str) else json.dumps(body)
    connection.request(
        "POST", f"/api/{action}", data, {"Content-Type": "application/json", **headers}
    )
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_other_sites_are_refused(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert post(server, "folder", {})[0] == 200
    for headers in (
        {"Host": "evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
    ):
        assert post(server, "folder", {}, **headers)[0] == 403
    assert post(server, "folder", {}, **{"Content-Type": "text/plain"})[0] == 415
    assert post(server, "folder", "", **{"Content-Length": "999999999"})[0] == 413
    for action, body in (("folder", "{"), ("open", {}), ("roll", {"choice": 3}), ("faults", {})):
        assert post(server, action, body)[0] in (400, 404)


def test_only_rules_files_in_the_folder_are_touched(server, folder):
    (folder.parent / "outside.rules").write_text("SECRET")
    (folder / "link.rules").symlink_to(folder.parent / "outside.rules")
    (folder / "keys.yaml").write_text("SECRET: [")
    (folder / "notes.txt").write_text("SECRET")
    for index, layer in enumerate(("../outside.rules", "link.rules", "notes.txt", "keys.yaml")):
        (folder / f"l{index}.yaml").write_text(f"game: replay\nlayers: [{layer}]\n")
        requests = [
            ("open", {"name": layer}),
            ("save", {"name": layer, "text": "", "stamp": None}),
            ("rules", {"choice": {"rules": f"l{index}.yaml"}}),
            ("rules", {"choice": {"rules": "replay", "layers": [str(folder / layer)]}}),
        ]
        for action, body in requests:
            status, text = post(server, action, body)
            assert status in (403, 422)
            assert "SECRET" not in text
    assert (folder.parent / "outside.rules").read_text() == "SECRET"
    assert "keys.yaml" not in post(server, "folder", {})[1]
