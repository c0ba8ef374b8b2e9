"""Answers with the line of handbook.txt that shares most words with the question."""

import re
from pathlib import Path

LINES = Path(__file__).with_name("handbook.txt").read_text(encoding="utf-8").splitlines()


def words(text):
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def answer(question, task):
    asked = words(question)
    line = max(LINES, key=lambda line: len(asked & words(line)))
    if not asked & words(line):
        return "The handbook does not say."
    return {"answer": line, "citations": [{"url": "https://library.example.com/handbook", "quote": line}]}
