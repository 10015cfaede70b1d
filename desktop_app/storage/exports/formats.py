"""The one table of export formats, and the bytes of those that need no window."""

from dataclasses import dataclass

from desktop_app.errors import UserError
from desktop_app.present.wording import Words
from desktop_app.progress import Progress, unwatched
from desktop_app.project.project import Project
from desktop_app.storage.exports.python_module import python_text
from desktop_app.storage.exports.sql import sql_text
from desktop_app.storage.exports.text import rules_text, tree_text
from desktop_app.storage.exports.without_rows import without_rows


@dataclass(frozen=True)
class Format:
    """`holds` is true of every tree; `figures` is what it holds besides if the tree has met rows."""

    name: str
    ending: str
    title: str
    purpose: str
    holds: str
    figures: str = ""
    is_picture: bool = False


_GUIDE = "The questions and their answers, the outcomes, and your wording, help and advice."
_TREE = "The questions, the answers on each branch, and the outcomes."
_CODE = "The names of the columns asked, their cuts and categories, and the answer at each node."
_COUNTS = "How many past cases reached each node, and how they turned out."
_GUIDE_FIGURES = (
    f"{_COUNTS} The tree's score. For each column asked, all its categories, or its lowest and highest value."
)

FORMATS = {
    entry.name: entry
    for entry in (
        Format(
            "html",
            ".html",
            "Web page guide",
            "One file that asks the questions in any browser, offline and on a phone.",
            _GUIDE,
            _GUIDE_FIGURES,
        ),
        Format(
            "tree",
            ".branchwise",
            "Branchwise guide",
            "Opens in Branchwise, to answer the questions, see the tree or predict a file.",
            _GUIDE,
            f"{_GUIDE_FIGURES} The method's settings.",
        ),
        Format(
            "png", ".png", "PNG picture", "The whole tree, for a slide or a message.", _TREE, _COUNTS, True
        ),
        Format("svg", ".svg", "SVG drawing", "The whole tree, sharp at any size.", _TREE, _COUNTS, True),
        Format("pdf", ".pdf", "PDF document", "The whole tree, with text to search.", _TREE, _COUNTS, True),
        Format("text", ".txt", "Indented text", "The tree as an outline, a node to a line.", _TREE, _COUNTS),
        Format("rules", ".txt", "If-then rules", "One rule for each leaf.", _TREE, _COUNTS),
        Format("python", ".py", "Python module", "A predict(row) function that needs no library.", _CODE),
        Format("sql", ".sql", "SQL expression", "One CASE expression, to predict in a database.", _CODE),
    )
}


def export_bytes(project: Project, format: str, progress: Progress = unwatched) -> bytes:
    """The export of this name, which is not a picture."""
    if project.model is None:
        raise UserError("There is no tree to share yet. Open a table, or write a tree by hand.")
    shared = without_rows(project, project.model)
    if format == "tree":
        from desktop_app.storage.project_file import project_bytes

        return b"".join(project_bytes(shared))
    words = Words(project.model, shared.wording)
    writers = {
        "text": lambda: tree_text(words, progress),
        "rules": lambda: rules_text(words, progress),
        "python": lambda: python_text(words.model, progress),
        "sql": lambda: sql_text(words.model, project.table, progress),
    }
    return writers[format]().encode(errors="replace")
