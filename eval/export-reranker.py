"""Exports a cross-encoder to ONNX, in the folder layout that @huggingface/transformers loads.

Needed only where the hub's own ONNX build cannot be had:

    pip install torch transformers onnx
    python eval/export-reranker.py cross-encoder/ms-marco-MiniLM-L6-v2 FOLDER
"""

import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


def export(name: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager").eval()
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)
    # The two pairs differ in length, so that the trace keeps the attention mask.
    pairs = tokenizer(["a question", "another"], ["a passage", "a much longer passage"], padding=True, return_tensors="pt")
    torch.onnx.export(
        model,
        tuple(pairs[key] for key in INPUTS),
        str(folder / "onnx" / "model.onnx"),
        input_names=INPUTS,
        output_names=["logits"],
        dynamic_axes={**{key: {0: "batch", 1: "tokens"} for key in INPUTS}, "logits": {0: "batch"}},
        dynamo=False,
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    export(sys.argv[1], Path(sys.argv[2]))
