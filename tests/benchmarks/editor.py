"""The longest stall of the UI thread in the table editor.

Run it as python -m tests.benchmarks.editor [ROWS [COLUMNS]].

"Stall" is the longest turn of the event loop by the clock, waits for other threads included.
"Own" is the most processor time that the UI thread itself took in one turn.
"""

import gc
import os
import sys
import time

import numpy as np

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.engine.method import Testing
from desktop_app.project.document import Document
from desktop_app.project.project import project_from
from desktop_app.project.table import Column, Table
from desktop_app.ui.session import Session
from desktop_app.ui.table.panel import TablePanel
from desktop_app.ui.theme import install_theme


def made_table(rows, columns):
    chance = np.random.default_rng(1)
    numbers = chance.integers(0, 100_000, rows) / 100
    kinds = [
        Column.from_texts("", list(map(str, numbers.tolist()))),
        Column.from_texts("", chance.choice(["north", "south", "east", "west"], rows).tolist()),
    ]
    asked = [kinds[n % 2].take(np.roll(np.arange(rows), n)).renamed(f"c{n}") for n in range(columns - 1)]
    answers = np.where(numbers + chance.normal(0, 200, rows) > 500, "yes", "no")
    return Table((*asked, Column.from_texts("answer", answers.tolist())))


def measure(app, session, name, steps):
    """Each step is one turn of the event loop. Turns go on until the work that they started is done."""
    stall = own = 0.0
    waiting, began = list(steps), time.perf_counter()
    while True:
        clock, processor = time.perf_counter(), time.thread_time()
        if waiting:
            waiting.pop(0)()
        app.processEvents()
        finished = not waiting and not session.jobs.running
        time.sleep(0.001)
        app.processEvents()
        stall, own = max(stall, time.perf_counter() - clock), max(own, time.thread_time() - processor)
        if finished:
            break
    print(f"{name:28}{stall * 1000:9.0f}{own * 1000:9.0f}{time.perf_counter() - began:9.1f}", flush=True)


def actions(panel):
    grid, page, session = panel.grid, panel.page, panel.session
    bar, header = grid.verticalScrollBar(), grid.header.viewport()

    def keys(*pressed, held=Qt.KeyboardModifier.NoModifier):
        return [lambda key=key: QTest.keyClick(QApplication.focusWidget(), key, held) for key in pressed]

    def click_header(place, held=Qt.KeyboardModifier.NoModifier):
        at = QPoint(grid.header.sectionViewportPosition(place) + 15, 8)
        return lambda: QTest.mouseClick(header, Qt.MouseButton.LeftButton, held, at)

    control, enter = Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_Return
    scrolling = [
        lambda share=share: bar.setValue(int(bar.maximum() * share)) for share in np.linspace(1, 0, 50)
    ]
    yield "scroll", scrolling
    yield "select columns", [click_header(0), click_header(2, control), *scrolling]
    yield "select all", [grid.selectAll, *scrolling]
    yield "edit a cell", [lambda: grid.go_to(5, 0), *keys("4", "2", enter)]
    yield "edit a category", [lambda: grid.go_to(5, 1), *keys("e", enter)]
    yield "undo", [session.undo]
    yield "add a row", [lambda: grid.go_to(len(page.sheet), 0), *keys("7", enter)]
    yield "sort", [lambda: page.editing.sort(descending=True)]
    yield "edit while sorted", [lambda: grid.go_to(5, 0), *keys("9", enter)]
    yield "delete a row while sorted", [page.editing.delete_rows]
    yield "filter", [lambda: grid.go_to(5, 1), page.editing.filter_like_cell, page.show_all]
    yield "show marked rows", [lambda: session.selection.select_node(1), page.show_only_marked]
    yield "show wrong rows", [page.show_wrong_rows]
    yield "show all rows", [page.show_all]
    yield "copy a column", [lambda: grid.select_columns(0, 0), page.clipboard.copy]
    yield "paste a column", [lambda: grid.go_to(0, 2), page.clipboard.paste]
    yield "find", [lambda: page.finder.wanted.setText("12.5"), page.finder.find_next]
    yield "check-up", [lambda: panel.show_page(panel.checkup)]
    yield "chart", [lambda: panel.show_page(panel.charts), lambda: panel.charts.choice.setCurrentIndex(2)]


def main(rows=1_000_000, columns=10):
    app = QApplication([])
    install_theme(app)
    project = project_from(made_table(rows, columns)).with_method(algorithm="cart", max_depth=3)
    session = Session(Document(project.with_settings(testing=Testing("none"))))
    # As the application runs.
    gc.disable()
    sys.setswitchinterval(0.0005)
    print(f"{f'{rows:,} rows, {columns:,} columns':28}{'stall ms':>9}{'own ms':>9}{'total s':>9}")
    panels = []
    opening = [lambda: panels.append(TablePanel(session)), lambda: panels[0].resize(380, 400)]
    measure(app, session, "show", [*opening, lambda: panels[0].show(), lambda: panels[0].focus_table()])
    for name, steps in actions(panels[0]):
        measure(app, session, name, steps)
    session.jobs.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
