"""Models of English that is given with its tags, built by the real `index`."""

import xgrasp


def token(written):
    """Read form/TAG or form/TAG/lemma; "|" stands for a slash in a form."""
    form, tag, *lemma = written.split("/")
    form = form.replace("|", "/")
    return form, tag, lemma[0] if lemma else form.lower()


def tagged_model(folder, sentences, **options):
    """Index sentences of `token`s, ten to a document."""
    lines = []
    for number, sentence in enumerate(sentences):
        if number % 10 == 0:
            lines.append(f"# newdoc id = doc{number // 10}")
        for index, (form, tag, lemma) in enumerate(map(token, sentence.split()), 1):
            lines.append(f"{index}\t{form}\t{lemma}\t_\t{tag}\t_\t_\t_\t_\t_")
        lines.append("")
    path = folder / "tagged.conllu"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return xgrasp.index_corpus(path, folder / "model", vectors=False, jobs=1, **options).model


def store_of(model):
    return model._snapshot.require_english().tokens


def random_sentences(random, vocabulary, count, longest):
    return [
        " ".join(random.choices(vocabulary, k=random.randint(1, longest))) for _ in range(count)
    ]


def positioned(sentences):
    """Yield each sentence's first position in the store, and its (form, tag, lemma) tokens."""
    position = 1
    for sentence in sentences:
        tokens = [token(written) for written in sentence.split()]
        yield position, tokens
        position += len(tokens) + 1
