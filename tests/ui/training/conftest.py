import pytest

from desktop_app.ui.training.panel import TrainingPanel


@pytest.fixture
def open_panel(open_session, settle, qtbot):
    """A Training panel on screen at its usual size, with its session's work done."""

    def make(project, **method):
        panel = TrainingPanel(open_session(project, **method))
        qtbot.addWidget(panel)
        panel.resize(380, 255)
        panel.show()
        settle(panel.session)
        return panel

    return make


@pytest.fixture
def pick(qtbot, settle):
    """Choose an entry of a drop-down list by the start of its text."""

    def choose(panel, box, text):
        index = next(i for i in range(box.count()) if box.itemText(i).startswith(text))
        box.setCurrentIndex(index)
        box.activated.emit(index)
        settle(panel.session)

    return choose
