"""Carrying a new name for a column or a category through the settings, the tree and the wording."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from desktop_app.engine.tree import Node, Split, Tree
from desktop_app.project.project import Project

T = TypeVar("T")


def follow_column_name(project: Project, old: str, new: str) -> Project:
    """`project` with everything but its main table calling the column `new`."""
    names = {old: new}
    settings, model, tests = project.settings, project.model, project.test_table
    target = new if settings.target == old else settings.target
    if model is not None:
        model = replace(
            model,
            tree=_with_splits(model.tree, old, lambda split: replace(split, column=new)),
            columns=_rekeyed(model.columns, names),
            target=names.get(model.target, model.target),
        )
    if tests is not None and new not in tests.names:
        tests = replace(tests, columns=tuple(c.renamed(new) if c.name == old else c for c in tests.columns))
    return replace(
        project,
        settings=replace(settings, target=target, use=_rekeyed(settings.use, names)),
        model=model,
        wording=replace(project.wording, columns=_rekeyed(project.wording.columns, names)),
        test_table=tests,
    )


def follow_category_names(project: Project, column: str, names: Mapping[str, str]) -> Project:
    """`project` with everything but its tables using the new `names`. Two old ones may share a new one."""
    wording, model = project.wording, project.model
    if column in wording.columns:
        worded = wording.columns[column]
        worded = replace(worded, answers=_rekeyed(worded.answers, names))
        wording = replace(wording, columns=wording.columns | {column: worded})
    if column == project.settings.target:
        wording = replace(wording, outcomes=_rekeyed(wording.outcomes, names))
        method = project.settings.method
        costs = [
            replace(c, actual=names.get(c.actual, c.actual), predicted=names.get(c.predicted, c.predicted))
            for c in method.costs
        ]
        method = replace(method, costs=tuple(c for c in costs if c.actual != c.predicted))
        project = project.with_settings(method=method)
    if model is not None and column == model.target:
        model = replace(model, tree=with_class_names(model.tree, names))
    elif model is not None and column in model.columns:
        asked = model.columns[column]
        asked = replace(asked, categories=tuple(dict.fromkeys(names.get(c, c) for c in asked.categories)))
        tree = with_category_names(model.tree, column, names)
        model = replace(model, tree=tree, columns=model.columns | {column: asked})
    return replace(project, wording=wording, model=model)


def with_category_names(tree: Tree, column: str, names: Mapping[str, str]) -> Tree:
    """A merged category stays in the group that already had its name, or else the first to claim it."""

    def rename(split: Split) -> Split:
        taken = {name for group in split.groups for name in group if names.get(name, name) == name}
        groups = []
        for group in split.groups:
            kept = [new for name in group if (new := names.get(name, name)) == name or new not in taken]
            taken.update(kept)
            groups.append(tuple(dict.fromkeys(kept)))
        return replace(split, groups=tuple(groups))

    return _with_splits(tree, column, rename)


def with_class_names(tree: Tree, names: Mapping[str, str]) -> Tree:
    renamed = [names.get(name, name) for name in tree.classes]
    classes = tuple(dict.fromkeys(renamed))

    def rename(node: Node) -> Node:
        counts = dict.fromkeys(classes, 0)
        for name, count in zip(renamed, node.counts, strict=False):
            counts[name] += count
        answer = names.get(node.answer, node.answer) if isinstance(node.answer, str) else node.answer
        return replace(node, answer=answer, counts=tuple(counts.values()) if node.counts else ())

    return replace(tree, nodes=tuple(map(rename, tree.nodes)), classes=classes)


def _with_splits(tree: Tree, column: str, change: Callable[[Split], Split]) -> Tree:
    nodes = (
        replace(node, split=change(node.split)) if node.split and node.split.column == column else node
        for node in tree.nodes
    )
    return replace(tree, nodes=tuple(nodes))


def _rekeyed(entries: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names.get(key, key): value for key, value in entries.items()}
