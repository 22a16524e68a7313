"""What Python can see of layers: their warnings, and their lines in a trace."""

from scenes import scene


def test_later_layers_win_and_a_clash_is_reported(house):
    one, two = "amend steal_second\n  73-78  balk\n", "amend steal_second\n  77-88  caught(first)\n"
    loaded = house(one, two)
    assert [loaded.roll("steal_second", scene("F"), dice=[d]).result for d in (76, 77)] == [
        "balk",
        "caught_stealing",
    ]
    assert [(w.code, w.file) for w in loaded.warnings] == [("conflict", "two.rules")]
    assert "77-78" in loaded.warnings[0].message
    assert not house(one, "  overrides one\n" + two).warnings
    assert not house(one, one).warnings


def test_amending_one_column(house):
    loaded = house("amend sacrifice\n  | DD |\n  | 11 | strikeout\n")
    found = [loaded.roll("sacrifice", scene("F", B={"sac": s}), dice=[11]) for s in ("CC", "DD")]
    assert [play.result for play in found] == ["sacrifice", "strikeout"]
    assert (found[1].trace[0].layer, found[1].trace[0].line) == ("one", 4)


def test_a_section_waits_for_its_layer(house):
    text = "with second-edition\nbefore clutch_batting\n  instead balk\n"
    assert "clutch_batting" not in house(text).charts
    assert house(text, layers=["second-edition"]).roll("clutch_batting").result == "balk"
