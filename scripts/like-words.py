"""Writes src/search/privacy/like-words.json: common words, each under the kind in word-kinds.ts that it is most like.

Run it from the project's root after changing the kinds. It needs numpy, onnxruntime and huggingface_hub.
"""
import json
import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession

MODEL = "Xenova/all-MiniLM-L6-v2"
FOLDER = Path("src/search/privacy")
LEAST_LIKENESS = 0.38
NEIGHBOURS = 3
BATCH = 512


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


vocabulary = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_text("utf8"))["model"]["vocab"]
model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
words = sorted(word for word in vocabulary if re.fullmatch("[a-z]{3,}", word))


def embed(some):
    ids = np.array([[vocabulary["[CLS]"], vocabulary[word], vocabulary["[SEP]"]] for word in some])
    return model.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})[0].mean(1)


vectors = unit(np.concatenate([embed(words[at : at + BATCH]) for at in range(0, len(words), BATCH)]))
vectors = unit(vectors - vectors.mean(0))


def likeness(members):
    """Half to the kind as a whole, and half to its nearest words."""
    own = vectors[np.isin(words, members)]
    return (vectors @ unit(own.mean(0)) + np.sort(vectors @ own.T)[:, -NEIGHBOURS:].mean(1)) / 2


table = (FOLDER / "word-kinds.ts").read_text("utf8").split("\n};")[0]
kinds = {kind: members.split() for kind, members in re.findall(r"\n  (\w+):\s+[`']([^`']+)", table)}
listed = {word for members in kinds.values() for word in members}
like = {kind: [] for kind in kinds}
for word, row in zip(words, np.stack([likeness(members) for members in kinds.values()], 1)):
    if row.max() >= LEAST_LIKENESS and word not in listed and word.removesuffix("s") not in listed:
        like[list(kinds)[row.argmax()]].append(word)
(FOLDER / "like-words.json").write_text(json.dumps({kind: " ".join(found) for kind, found in like.items()}, indent=2) + "\n")
