"""A table of new cases, with the tree's answer, odds, reason and note beside each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from desktop_app.engine.data import BLANK, Ints
from desktop_app.engine.tree import Node
from desktop_app.present.wording import Words, counted, listed
from desktop_app.progress import Progress, part, unwatched
from desktop_app.project.prediction import Placement, place_rows, plain_answer
from desktop_app.project.rules import Rule, fold, quoted
from desktop_app.project.table import Column, Table, distinct_names

_TEXT, _NUMBER = Rule(), Rule("number")
_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Review:
    """A table of predictions taken apart, to be looked over. `noted` are the rows that have a note."""

    table: Table
    inputs: tuple[Column, ...]
    prediction: Column
    odds: list[Column]
    reason: Column
    note: Column
    noted: Ints
    summary: str


def predict_table(words: Words, table: Table, progress: Progress = unwatched) -> Table:
    """The table's columns, then `prediction`, `probability CLASS` for each class, `reason` and `note`."""
    placement = place_rows(words.model, table, part(progress, 0, 0.4))
    # Every text is worked out once for each node that some row ends at, never once for each row.
    used = np.bincount(placement.reached, minlength=len(words.tree.nodes)) > 0
    nodes, codes = np.flatnonzero(used).tolist(), (np.cumsum(used) - 1)[placement.reached]
    added, plans = [], list(_plans(words))
    for place, (name, rule, text_at) in enumerate(plans):
        texts: list[str] = []
        for node in nodes:
            progress(0.4 + 0.4 * (place + len(texts) / len(nodes)) / len(plans))
            texts.append(text_at(node))
        added.append(_column(name, texts, rule, codes))
    added.append(_notes(words, placement, nodes, codes, part(progress, 0.8, 1)))
    return _joined(table, added)


def review_of(words: Words, given: Table, predicted: Table) -> Review:
    inputs = predicted.columns[: len(given.columns)]
    prediction, *odds, reason, note = predicted.columns[len(inputs) :]
    noted, sentences = np.flatnonzero(note.cells.lengths), []
    if prediction.values is None:
        feature = prediction.feature
        names = feature.categories or ()
        counts = np.bincount(feature.values[~feature.blanks()], minlength=len(names)).tolist()
        ranked = sorted(zip(counts, names, strict=True), key=lambda pair: -pair[0])
        if ranked:
            sentences.append(
                f"Predicted {listed([f'{quoted(name)} for {n:,}' for n, name in ranked], most=4)}."
            )
    elif len(numbers := prediction.values.numbers[~prediction.feature.blanks()]):
        low, high = words.answer(numbers.min().item()), words.answer(numbers.max().item())
        sentences.append(f"Predicted {low}." if low == high else f"Predictions run from {low} to {high}.")
    sentences.append(f"{counted(len(noted), 'row has', 'rows have')} a note to read." if len(noted) else "")
    return Review(predicted, inputs, prediction, odds, reason, note, noted, " ".join(sentences).strip())


def _plans(words: Words) -> Iterator[tuple[str, Rule, Callable[[int], str]]]:
    """Each added column that follows from the node alone: its name, its rule, and its text at a node."""
    tree, target_rule = words.tree, words.model.target_rule

    def prediction(node: int) -> str:
        answer = plain_answer(words.model, node)
        return _NUMBER.show(answer) if isinstance(answer, float) else answer or ""

    def probability(place: int) -> Callable[[int], str]:
        return lambda node: _share(tree.nodes[node], place)

    kind = target_rule.kind if target_rule and tree.task == "regression" else "category"
    yield "prediction", Rule(kind), prediction
    if tree.has_counts:
        for place, name in enumerate(tree.classes):
            yield f"probability {name}", _NUMBER, probability(place)
    yield "reason", _TEXT, words.reason


def _share(node: Node, place: int) -> str:
    return _NUMBER.show(round(node.counts[place] / node.samples, 10)) if node.samples and node.counts else ""


def _column(name: str, texts: list[str], rule: Rule, codes: Ints) -> Column:
    return Column.from_texts(name, texts, rule, kind_chosen=True).take(codes)


def _notes(words: Words, placement: Placement, nodes: list[int], codes: Ints, progress: Progress) -> Column:
    notes = np.array([_node_note(words, node) for node in nodes], object)[codes]
    asks = np.array([node.split is not None for node in words.tree.nodes])
    stopped = np.flatnonzero(asks[placement.reached])
    known = {name: set(asked.categories) for name, asked in words.model.columns.items()}
    written: dict[tuple[int, int], str] = {}
    for start in range(0, len(stopped), _ROWS_AT_ONCE):
        progress(0.5 * start / len(stopped))
        rows = stopped[start : start + _ROWS_AT_ONCE]
        for row, node in zip(rows.tolist(), placement.reached[rows].tolist(), strict=True):
            column = words.tree.split_at(node).column
            feature = placement.features[column]
            code = BLANK if feature.categories is None else feature.values.item(row)
            if (node, code) not in written:
                value = feature.categories[code] if feature.categories and code != BLANK else None
                name = placement.columns[column].name
                written[node, code] = _stop_note(words, node, name, value, value in known[column])
            notes[row] = written[node, code]
    for column, misfits in placement.misfits.items():
        source, kind = placement.columns[column], words.model.columns[column].rule.kind
        for done, row in enumerate(misfits.tolist()):
            progress(0.5 + 0.5 * done / len(misfits))
            trouble = f"{source.name}: {quoted(source.text(row))} could not be read as a {kind}"
            notes[row] = f"{trouble}, so it counts as blank. {notes[row]}".rstrip()
    return Column.from_texts("note", notes.tolist(), _TEXT, kind_chosen=True)


def _node_note(words: Words, node: int) -> str:
    found = words.tree.nodes[node]
    if found.answer is None:
        return "This branch of the tree has no outcome yet."
    if not words.tree.has_counts:
        return ""
    if found.overruled:
        return "The answer here was set by hand."
    if not found.samples:
        return "No past case came this way."
    if words.remark(node) == "not the majority":
        return "Class weights or costs chose this answer over the commonest one."
    return ""


def _stop_note(words: Words, node: int, column: str, value: str | None, seen: bool) -> str:
    found = words.tree.nodes[node]
    if not words.tree.has_counts:
        cause = "it is blank" if value is None else f"{quoted(value)} is not one of its answers"
    elif value is None:
        cause = "it is blank, and no past case that came to this question was"
    elif seen:
        cause = f"no past case that came to this question had {quoted(value)}"
    else:
        cause = f"{quoted(value)} was never seen in training"
    rest = (
        "So there is no answer." if found.answer is None else "The answer rests on the questions before it."
    )
    return f"Stopped at {quoted(column)}: {cause}. {rest}"


def _joined(table: Table, added: list[Column]) -> Table:
    """The added columns keep their names, which scripts rely on. An input column gives way."""
    taken = {fold(column.name) for column in added}
    wanted = [f"{name} (input)" if fold(name) in taken else name for name in table.names]
    names = distinct_names([*wanted, *(column.name for column in added)])
    columns = zip((*table.columns, *added), names, strict=True)
    return Table(tuple(column if column.name == name else column.renamed(name) for column, name in columns))
