"""All that the wizard shows at one moment, worked out with no widget."""

from dataclasses import dataclass, replace

from desktop_app.present.questions import Question, question_at
from desktop_app.present.scores import headline
from desktop_app.present.verdict import (
    NAMED,
    PHRASES,
    Odds,
    Verdict,
    clauses,
    odds_of,
    outcome_words,
    recaps,
    verdict_of,
)
from desktop_app.present.wording import Words, counted
from desktop_app.project.interview import Interview, questions_ahead
from desktop_app.project.interview_changes import Alternative, alternatives


@dataclass(frozen=True)
class Screen:
    """A `question` or a `verdict`. `answers` pairs each line with the node that asked for it.

    Each of `changes` is an "If …" and the outcome that would follow.
    """

    title: str
    introduction: str
    answers: tuple[tuple[int, str], ...]
    can_go_back: bool
    question: Question | None = None
    progress: tuple[int, int] = (0, 0)
    remark: str = ""
    so_far: str = ""
    odds: tuple[Odds, ...] = ()
    verdict: Verdict | None = None
    score: str = ""
    changes: tuple[tuple[str, str], ...] = ()
    can_refine: bool = False


def screen_of(words: Words, interview: Interview) -> Screen:
    tree, node, result = words.tree, interview.question, interview.so_far
    wording, walk = words.wording, interview.walk
    screen = Screen(wording.title, wording.introduction, tuple(recaps(words, interview)), bool(walk.asked))
    if node is None:
        score = words.model.score
        return replace(
            screen,
            verdict=verdict_of(words, interview),
            score=f"The whole tree is {_uncapitalised(headline(score, words))}." if score else "",
            changes=tuple(_change(words, way) for way in alternatives(interview)),
            can_refine=interview.settled,
        )
    question, remark = question_at(words, node), ""
    if question.kind == "step" and interview.position != node:
        remark = PHRASES["may_not_apply"]
    elif interview.settled:
        remark = f"This only refines the odds. The answer stays “{outcome_words(words, result.outcome)}”."
    so_far = ""
    if tree.has_counts:
        cases = counted(result.cases, "past case")
        so_far = f"So far: {cases} like this" if walk.used else f"Before any answer: {cases}"
        if result.span is not None:
            so_far += ", mostly {} to {}".format(*map(words.answer, result.span))
    return replace(
        screen,
        question=question,
        progress=interview.progress(questions_ahead(tree)),
        remark=remark,
        so_far=so_far,
        odds=odds_of(words, result),
    )


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def _change(words: Words, way: Alternative) -> tuple[str, str]:
    tree = words.tree
    conditions = {
        node: words.condition(way.conditions[tree.split_at(node).column], NAMED)
        for node in (*way.changed, *way.needed)
    }
    return f"If {clauses(words, way.leaf, conditions)}", outcome_words(words, tree.nodes[way.leaf].answer)
