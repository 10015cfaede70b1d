import pytest

from desktop_app.ui.tree.panel import TreePanel


@pytest.fixture
def open_panel(open_session, settle, qtbot):
    """The Tree panel at the size that it has in a 1366×768 window, on one of its tabs."""

    def make(project, tab="drawing", **method):
        panel = TreePanel(open_session(project, **method))
        qtbot.addWidget(panel)
        panel.resize(660, 660)
        panel.card.show_page(getattr(panel, tab))
        with qtbot.waitExposed(panel):
            panel.show()
        settle(panel.session)
        return panel

    return make
