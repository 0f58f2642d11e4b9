"""An editor's changes to the words, laid over whatever the composer has written since."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from processors.article import Draft, Sentence
from processors.editing import actions
from processors.editing.events import EditEvent, Grounds, is_edit_source
from processors.incidents import Incident

LEAD = "lead"


def amend(draft: Draft, event: EditEvent, positions: Mapping[str, int]) -> Draft:
    """`positions` has each commentary line's place in the match."""
    sentences, grounds = list(draft.sentences), event.grounds
    match event.action:
        case actions.SetHeadline(text=text):
            return draft.model_copy(update={"headline": text})
        case actions.AddSentence(text=text):
            _insert(sentences, Sentence(id=event.source, text=text, sources=(), writer="editor"), grounds, positions)
        case actions.DropSentence(sentence=sentence_id):
            if (place := _locate(sentences, sentence_id, grounds)) is not None:
                del sentences[place]
        case actions.RewriteSentence(sentence=sentence_id, text=text):
            written = {"id": sentence_id, "text": text, "writer": "editor"}
            if (place := _locate(sentences, sentence_id, grounds)) is not None:
                old = sentences[place]
                seen = tuple(s for s in old.sources if old.id == LEAD or s in grounds.lines or is_edit_source(s))
                sentences[place] = old.model_copy(update=written | {"sources": seen})
            elif not is_edit_source(sentence_id):  # else the edit that added it has been undone
                sources = tuple(line for line in grounds.lines if line in positions)
                _insert(sentences, Sentence.model_validate(written | {"sources": sources}), grounds, positions)
    return Draft(headline=draft.headline, sentences=tuple(sentences))


def respell(draft: Draft, respelling: Callable[[str], str]) -> Draft:
    sentences = (sentence.model_copy(update={"text": respelling(sentence.text)}) for sentence in draft.sentences)
    return Draft(headline=respelling(draft.headline), sentences=tuple(sentences))


def told(draft: Draft, facts: Iterable[Incident]) -> set[Incident]:
    """The facts that have a sentence of their own."""
    sources = {source for sentence in draft.sentences if sentence.id != LEAD for source in sentence.sources}
    return {fact for fact in facts if sources.intersection(fact.sources)}


def _locate(sentences: Sequence[Sentence], sentence_id: str, grounds: Grounds) -> int | None:
    """By id, else the sentence that now tells the same lines."""
    ids = [sentence.id for sentence in sentences]
    if sentence_id in ids:
        return ids.index(sentence_id)
    for place, sentence in enumerate(sentences):
        composed = sentence.id != LEAD and sentence.writer != "editor"
        if composed and sentence.sources and set(sentence.sources) == grounds.lines.keys():
            return place
    return None


def _insert(sentences: list[Sentence], new: Sentence, grounds: Grounds, positions: Mapping[str, int]) -> None:
    """After the nearest sentence that it followed, and after any chosen since that tell of earlier play."""
    ids = [sentence.id for sentence in sentences]
    place = next((ids.index(before) + 1 for before in grounds.follows if before in ids), min(1, len(ids)))

    def start(sentence: Sentence) -> float:
        return min((positions[line] for line in sentence.sources if line in positions), default=float("inf"))

    while new.sources and place < len(sentences) and start(sentences[place]) < start(new):
        place += 1
    sentences.insert(place, new.model_copy(update={"paragraph": sentences[place - 1].paragraph if place else 0}))
