"""Makes vectors/en.json: a vector for each English word, such that a text's sum points where a sentence model's vector does.

    pip install numpy scipy onnxruntime 'tokenizers<0.23' huggingface_hub
    python scripts/distil-vectors.py WORDNET_DICT PROSE_FOLDER...

docs/router.md names the texts that the shipped table was fitted on, and src/text/token-vectors.ts has its layout.
"""

import argparse
import base64
import collections
import functools
import json
import pathlib
import random
import re

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from scipy import sparse
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
WORD = re.compile(r"[a-z]{2,24}")
# How many sentences' worth of evidence a word's own vector is. It is all that a word in no sentence has.
PRIOR = 0.25
MOST_PROSE = 50_000
LEAST_USES = 5
SHARDS = 256

arguments = argparse.ArgumentParser(description=__doc__)
arguments.add_argument("wordnet", type=pathlib.Path)
arguments.add_argument("prose", type=pathlib.Path, nargs="+")
arguments.add_argument("--dimensions", type=int, default=192)
arguments.add_argument("--out", type=pathlib.Path, default=pathlib.Path(__file__).parent.parent / "vectors/en.json")
arguments.add_argument("--keep", type=pathlib.Path, help="a file for the model's vectors, so that a second run is quick")
options = arguments.parse_args()

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.enable_truncation(48)
tokenizer.enable_padding()


def read_glosses():
    for path in sorted(options.wordnet.glob("data.*")):
        for line in path.read_text().splitlines():
            if line.startswith(" "):
                continue
            head, gloss = line.split(" | ", 1)
            meaning, *examples = gloss.split('; "')
            yield f"{re.sub(r'[(].*', '', head.split()[4]).replace('_', ' ')}: {meaning.strip()}"
            yield from (example.strip('" ') for example in examples if example.count(" ") > 3)


def read_prose():
    for path in sorted(file for folder in options.prose for file in folder.rglob("*.txt") if file.is_file()):
        text = re.sub(r":\w+:|[`*]", "", path.read_text(errors="replace"))
        for sentence in re.findall(r"(?<![\w,] )[A-Z][a-z][\w\s,'-]{30,180}[.?]", text):
            yield " ".join(sentence.split())


def embed(texts):
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
    vectors = np.zeros((len(texts), 384), np.float32)
    by_length = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    for start in range(0, len(texts), 128):
        places = by_length[start : start + 128]
        encoded = tokenizer.encode_batch([texts[at] for at in places])
        ids, mask = np.array([one.ids for one in encoded]), np.array([one.attention_mask for one in encoded])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0})[0]
        vectors[places] = (states * mask[..., None]).sum(1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def solve(apply, target, start, scale):
    """Conjugate gradients, for all dimensions at once."""
    answer, residual = start, target - apply(start)
    direction = residual / scale
    size = (residual * direction).sum(0)
    for _ in range(25):
        image = apply(direction)
        step = size / (direction * image).sum(0)
        answer, residual = answer + step * direction, residual - step * image
        size, before = (residual * residual / scale).sum(0), size
        direction = residual / scale + size / before * direction
    return answer


prose = sorted(set(read_prose()))
random.Random(1).shuffle(prose)
sentences = [*read_glosses(), *prose[:MOST_PROSE]]
split = [WORD.findall(sentence.lower()) for sentence in sentences]
uses = collections.Counter(word for words in split for word in words)
known = {word for word in tokenizer.get_vocab() if WORD.fullmatch(word)}
words = sorted(known | {word for word, count in uses.items() if count >= LEAST_USES})
number = {word: at for at, word in enumerate(words)}

embedded = np.load(options.keep) if options.keep and options.keep.exists() else embed([*words, *sentences])
if options.keep:
    np.save(options.keep, embedded)
alone, targets = (part - part.mean(0) for part in np.split(embedded, [len(words)]))
axes = np.linalg.eigh(targets.T @ targets)[1][:, ::-1][:, : options.dimensions]
alone, targets = alone @ axes, targets @ axes

pairs = np.array([(row, number[word]) for row, some in enumerate(split) for word in some if word in number])
counts = sparse.csr_matrix((np.ones(len(pairs), np.float32), pairs.T), shape=(len(sentences), len(words)))
rarity = np.array([1 / (1 + uses[word] / 2000) for word in words], np.float32)
table = prior = alone * rarity[:, None]
# Only a sum's direction counts, so each round divides every sentence by the length that its sum had before.
for _ in range(3):
    design = sparse.diags(1 / np.maximum(np.linalg.norm(counts @ table, axis=1), 0.5)) @ counts
    diagonal = np.asarray(design.multiply(design).sum(0)).T + PRIOR
    apply = lambda given: design.T @ (design @ given) + PRIOR * given
    table = solve(apply, design.T @ targets + PRIOR * prior, table, diagonal)

lengths = np.linalg.norm(table, axis=1)
weights = np.clip(np.round(lengths / np.quantile(lengths, 0.999) * 255), 1, 255).astype(np.uint8)
levels = np.clip(np.floor(table / lengths[:, None] * np.sqrt(options.dimensions) * 3) + 8, 0, 15).astype(np.uint8)
rows = np.column_stack([weights, levels[:, 0::2] | levels[:, 1::2] << 4])
options.out.parent.mkdir(exist_ok=True)
members = collections.defaultdict(list)
for word in words:
    # FNV-1a of the first four letters, as `pickShard` and `nameTokenShard` have it.
    members[functools.reduce(lambda mix, letter: (mix ^ ord(letter)) * 0x01000193 % 2**32, word[:4], 0x811C9DC5) % SHARDS].append(word)
shards = [f"{' '.join(members[at])}\n".encode() + rows[[number[word] for word in members[at]]].tobytes() for at in range(SHARDS)]
packed = {"dimensions": options.dimensions, "shards": [base64.b64encode(shard).decode() for shard in shards]}
options.out.write_text(json.dumps(packed, indent=0) + "\n")
print(f"{len(words)} words, from {len(sentences)} sentences")
