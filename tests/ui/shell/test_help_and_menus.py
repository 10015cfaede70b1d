from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from desktop_app.ui.help import HelpWindow, show_help
from desktop_app.ui.share.dialog import ShareDialog


def test_the_guide_is_drawn_to_its_last_link_and_no_picture_is_wider_than_the_page(driver):
    show_help(driver.window)
    driver.settle()
    page = driver.window.findChild(HelpWindow).page
    page.moveCursor(QTextCursor.MoveOperation.End)
    assert page.document().lastBlock().layout().lineCount() == 1
    assert page.document().idealWidth() <= page.viewport().width()


def test_every_menu_fits_a_small_screen(driver):
    driver.open_sample("titanic.csv")
    for menu in driver.window.menuBar().findChildren(QMenu):
        assert sum(not action.isSeparator() for action in menu.actions()) <= 25, menu.title()


def test_the_share_key_works_from_the_wizards_field(driver, qtbot):
    driver.open_sample("will_buy.csv")
    field = driver.workspace.wizard.field
    qtbot.waitUntil(field.hasFocus)
    qtbot.keyClick(field, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert driver.window.findChild(ShareDialog) is not None
