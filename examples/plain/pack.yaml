name: library-handbook
version: 1.0.0
description: Two questions about handbook.txt, and one that it does not answer.

defaults:
  stability: stable
  source_policy: { match: same_path }

tasks:
  - id: borrow-limit
    question: How many books may a member borrow at a time?
    required_source: library.example.com/handbook
    answer_type: number
    ground_truth: { method: static, value: 12, source_url: library.example.com/handbook }

  - id: late-fine
    question: What is the fine for a late book?
    required_source: library.example.com/handbook
    answer_type: currency
    ground_truth: { method: static, value: $0.25, source_url: library.example.com/handbook }

  - id: unknown
    question: Who painted our ceiling?
    expect: { contains: [does not say] }
