"""Rosters as people keep them."""

import json

ROSTER = (
    "Our club\n\nPlayer;Team;SP;H&R;PB\nAl Cole;NY;a;2;\nBo Peña;NY;E;0;7-Feb\nCy Cole;LA;B;1;\n"
)


def test_a_roster_saves_retyping(cli, write):
    words = (
        "roll",
        "statis-pro",
        "hit_and_run",
        "--cards",
        write("r.csv", ROSTER.encode("cp1252")),
    )
    result = cli(*words, "first=al cole", "batter=Cole (LA)", "P=pena", "--dice=31", "--json")
    state = json.loads(result.stdout)["state"]
    assert state["second"] == {"name": "Al Cole", "team": "NY", "sp": "A", "hit_run": 2}
    assert state["P"]["pb"] == "2-7"
    assert "Al Cole (NY) or Cy Cole (LA)" in cli(*words, "first=Cole", status=2).stderr
    assert "did you mean" in cli(*words, "first=Penna", status=2).stderr
    write("r.csv", ROSTER.replace(";E;", ";F;"))
    assert "r.csv:5:" in cli(*words, "first=Peña", status=2).stderr


def test_a_roster_may_have_its_names_in_a_far_column(write, statis):
    others = ",".join(f"x{number}" for number in range(60))
    roster = statis.cards(write("team.csv", f"sp,{others},name\nB,{others},Cole\n"))
    assert roster.find("Cole")["sp"] == "B"
