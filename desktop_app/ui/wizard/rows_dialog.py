"""The past rows that an answer rests on."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QTableView, QWidget

from desktop_app.engine.data import Ints
from desktop_app.present.wording import counted
from desktop_app.project.model import Model
from desktop_app.project.table import Column, Table
from desktop_app.ui.widgets import button, label, plain_tip, row, stack

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROWS_SHOWN = 10_000
_COLUMNS_FITTED = 20


class RowsDialog(QDialog):
    def __init__(self, parent: QWidget, table: Table, rows: Ints, model: Model) -> None:
        super().__init__(parent)
        self.setWindowTitle("Matching past rows")
        first = {name: place for place, name in enumerate((model.target, *model.tree.columns))}
        columns = sorted(table.columns, key=lambda column: first.get(column.name, len(first)))
        self.view = QTableView()
        self.view.setProperty("role", "framed")
        self.view.setAccessibleName("Matching past rows")
        self.view.setModel(_Rows(self, columns, rows[:_ROWS_SHOWN]))
        self.view.setTabKeyNavigation(False)
        self.view.setWordWrap(False)
        self.view.setShowGrid(False)
        self.view.setAlternatingRowColors(True)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.view.horizontalHeader().setResizeContentsPrecision(20)
        self.view.horizontalHeader().setMaximumSectionSize(260)
        for place in range(min(len(columns), _COLUMNS_FITTED)):
            self.view.resizeColumnToContents(place)
        shown = f" The first {_ROWS_SHOWN:,} are shown." if len(rows) > _ROWS_SHOWN else ""
        note = label(
            f"The outcome comes first, then the columns that the tree asks about.{shown}", "muted", wrap=True
        )
        heading = label(f"{counted(len(rows), 'past case')} like this one", "heading")
        self.setLayout(stack(heading, note, self.view, row(None, button("Close", self.reject)), margin=16))
        self.resize(760, 480)


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QWidget, columns: list[Column], rows: Ints) -> None:
        super().__init__(parent)
        self._columns, self._rows = columns, rows

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self._columns[index.column()].text(int(self._rows[index.row()]))
        return text if role == Qt.ItemDataRole.DisplayRole else plain_tip(text)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        is_column = orientation == Qt.Orientation.Horizontal
        return self._columns[section].name if is_column else str(self._rows[section] + 1)
