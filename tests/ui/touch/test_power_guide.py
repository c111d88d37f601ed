"""The list of powers follows the open match's words and bans."""

from ui.touch.screens.claydonia.guide import PowerBrowser


def test_children_are_shown_no_bite_and_help_in_plain_words(ui):
    ui.tap("preset/kids")
    ui.kiosk.open(PowerBrowser(ui.kiosk))
    ui.wait(1)
    ui.tap("help/berserk", "ok")
    assert "help/blobs_of_death" in ui.keys
    assert "help/bite" not in ui.keys
    ui.seek("help/bowl")
    assert "The further it goes, the more it hurts" in ui.text
    assert "1d6" not in ui.text
